definitions:
  - parameters:
      - {name: t, type: timestamptz}
    returns: long
    sql:
      trino: |
        CAST(to_unixtime(t) * 1000 AS bigint)
