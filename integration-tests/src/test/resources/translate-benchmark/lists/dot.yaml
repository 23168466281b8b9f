definitions:
  - parameters:
      - {name: a, type: list<double>}
      - {name: b, type: list<double>}
    returns: double
    sql:
      spark: |
        reduce(zip_with(a, b, (x, y) -> x * y), 0D, (total, p) -> total + p)
