definitions:
  - parameters:
      - {name: payload, type: string}
    returns: long
    sql:
      trino: |
        coalesce(json_array_length(json_extract(payload, '$.items')), 0)
