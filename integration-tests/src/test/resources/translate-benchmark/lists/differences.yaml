definitions:
  - parameters:
      - {name: xs, type: list<int>}
    returns: list<long>
    sql:
      trino: |
        IF(cardinality(xs) < 2, ARRAY[], transform(sequence(2, cardinality(xs)), i -> CAST(xs[i] AS bigint) - xs[i - 1]))
