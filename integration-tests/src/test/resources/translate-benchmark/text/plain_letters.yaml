definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      trino: |
        regexp_replace(normalize(s, NFD), '\p{M}', '')
