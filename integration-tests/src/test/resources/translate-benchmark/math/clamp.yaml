definitions:
  - parameters:
      - {name: x, type: double}
      - {name: low, type: double}
      - {name: high, type: double}
    returns: double
    sql:
      spark: |
        least(greatest(x, low), high)
