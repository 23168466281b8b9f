definitions:
  - parameters:
      - {name: x, type: double}
      - {name: x0, type: double}
      - {name: y0, type: double}
      - {name: x1, type: double}
      - {name: y1, type: double}
    returns: double
    sql:
      trino: |
        IF(x1 = x0, y0, y0 + (y1 - y0) * (x - x0) / (x1 - x0))
