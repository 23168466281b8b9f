definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    deterministic: true
    sql: regexp_replace(s, '\d', '#')
