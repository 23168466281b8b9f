definitions:
  - parameters:
      - {name: granted, type: list<string>}
      - {name: needed, type: list<string>}
    returns: boolean
    sql:
      trino: |
        all_match(needed, role -> contains(granted, role))
