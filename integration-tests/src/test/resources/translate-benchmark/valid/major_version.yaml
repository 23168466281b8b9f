definitions:
  - parameters:
      - {name: version, type: string}
    returns: int
    sql:
      spark: |
        try_cast(regexp_extract(version, '^v?(\\d+)\\.', 1) AS int)
