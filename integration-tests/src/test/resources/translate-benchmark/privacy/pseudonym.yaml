definitions:
  - parameters:
      - {name: id, type: string}
      - {name: salt, type: string}
    returns: string
    sql:
      spark: |
        sha2(concat_ws('|', salt, lower(trim(id))), 256)
