definitions:
  - parameters:
      - {name: payload, type: string}
    returns: list<string>
    sql:
      trino: |
        try(CAST(json_parse(payload) AS array(varchar)))
