definitions:
  - parameters:
      - {name: payload, type: string}
    returns: long
    sql:
      spark: |
        try_cast(get_json_object(payload, '$.user.id') AS bigint)
