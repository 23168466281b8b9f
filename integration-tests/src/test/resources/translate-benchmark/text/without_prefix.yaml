definitions:
  - parameters:
      - {name: s, type: string}
      - {name: prefix, type: string}
    returns: string
    sql:
      trino: |
        IF(starts_with(s, prefix), substr(s, length(prefix) + 1), s)
