definitions:
  - parameters:
      - {name: colour, type: string}
    returns: int
    sql:
      trino: |
        try(from_base(substr(ltrim(colour, '#'), 1, 2), 16))
