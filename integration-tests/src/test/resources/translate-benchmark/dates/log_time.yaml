definitions:
  - parameters:
      - {name: s, type: string}
    returns: timestamptz
    sql:
      trino: |
        try(parse_datetime(s, 'dd/MMM/yyyy:HH:mm:ss Z'))
