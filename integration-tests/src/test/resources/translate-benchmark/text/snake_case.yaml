definitions:
  - parameters:
      - {name: name, type: string}
    returns: string
    sql:
      spark: |
        lower(regexp_replace(name, '([a-z0-9])([A-Z])', '$1_$2'))
