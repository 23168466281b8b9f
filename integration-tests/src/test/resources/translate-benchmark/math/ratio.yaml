definitions:
  - parameters:
      - {name: part, type: long}
      - {name: whole, type: long}
    returns: double
    sql:
      trino: |
        coalesce(CAST(part AS double) / nullif(whole, 0), 0)
