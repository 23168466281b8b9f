definitions:
  - parameters:
      - {name: s, type: string}
    returns: boolean
    sql:
      trino: |
        regexp_like(s, '(?i)^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$')
