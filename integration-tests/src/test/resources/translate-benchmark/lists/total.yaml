definitions:
  - parameters:
      - {name: xs, type: list<long>}
    returns: long
    sql:
      trino: |
        reduce(xs, BIGINT '0', (total, x) -> total + coalesce(x, 0), total -> total)
