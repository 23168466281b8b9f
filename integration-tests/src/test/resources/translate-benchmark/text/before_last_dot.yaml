definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      trino: |
        CASE WHEN strpos(s, '.') = 0 THEN s ELSE substr(s, 1, strpos(s, '.', -1) - 1) END
