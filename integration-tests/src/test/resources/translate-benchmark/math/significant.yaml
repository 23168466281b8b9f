definitions:
  - parameters:
      - {name: x, type: double}
    returns: double
    sql:
      trino: |
        IF(x = 0, 0, round(x, CAST(2 - floor(log10(abs(x))) AS integer)))
