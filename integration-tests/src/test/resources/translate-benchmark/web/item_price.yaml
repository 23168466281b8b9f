definitions:
  - parameters:
      - {name: payload, type: string}
    returns: decimal(12,2)
    sql:
      trino: |
        TRY_CAST(json_extract_scalar(payload, '$.items[0].price') AS decimal(12,2))
