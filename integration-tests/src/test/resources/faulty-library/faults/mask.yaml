definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql: regexp_replace(s, '\d', '#')
