definitions:
  - parameters:
      - {name: t, type: timestamp}
    returns: string
    sql:
      trino: |
        to_iso8601(date_trunc('second', t))
