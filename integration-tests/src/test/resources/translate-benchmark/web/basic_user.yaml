definitions:
  - parameters:
      - {name: token, type: string}
    returns: string
    sql:
      spark: |
        substring_index(CAST(try_to_binary(token, 'base64') AS string), ':', 1)
