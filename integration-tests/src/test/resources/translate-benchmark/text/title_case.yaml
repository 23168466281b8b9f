definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      trino: |
        regexp_replace(s, '(\w)(\w*)', x -> upper(x[1]) || lower(x[2]))
