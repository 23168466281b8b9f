definitions:
  - parameters:
      - {name: s, type: string}
    returns: boolean
    sql:
      trino: |
        CASE WHEN lower(trim(s)) IN ('y', 'yes', 'true', '1') THEN true WHEN lower(trim(s)) IN ('n', 'no', 'false', '0') THEN false END
