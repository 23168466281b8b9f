definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      trino: |
        trim(regexp_replace(s, '\s+', ' '))
