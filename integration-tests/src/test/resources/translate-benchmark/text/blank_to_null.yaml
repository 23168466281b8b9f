definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      spark: |
        CASE WHEN upper(trim(s)) IN ('', 'N/A', 'NULL', '-') THEN NULL ELSE trim(s) END
