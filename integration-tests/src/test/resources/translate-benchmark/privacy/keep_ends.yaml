definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      trino: |
        CASE WHEN length(s) <= 2 THEN s ELSE rpad(substr(s, 1, 1), length(s) - 1, '*') || substr(s, -1) END
