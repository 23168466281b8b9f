definitions:
  - parameters:
      - {name: s, type: string}
    returns: boolean
    sql:
      trino: |
        regexp_replace(lower(s), '[^a-z0-9]') = reverse(regexp_replace(lower(s), '[^a-z0-9]'))
