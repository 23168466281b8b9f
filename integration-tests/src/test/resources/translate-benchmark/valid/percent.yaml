definitions:
  - parameters:
      - {name: s, type: string}
    returns: double
    sql:
      trino: |
        try(CAST(replace(s, '%') AS double) / 100)
