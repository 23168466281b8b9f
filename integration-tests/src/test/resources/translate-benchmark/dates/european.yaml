definitions:
  - parameters:
      - {name: s, type: string}
    returns: date
    sql:
      trino: |
        try(CAST(date_parse(s, '%d.%m.%Y') AS date))
