definitions:
  - parameters:
      - {name: xs, type: list<double>}
    returns: double
    sql:
      trino: |
        IF(cardinality(xs) > 0,
          (array_sort(xs)[(cardinality(xs) + 1) / 2] + array_sort(xs)[cardinality(xs) / 2 + 1]) / 2)
