definitions:
  - parameters:
      - {name: id, type: string}
    returns: int
    sql:
      spark: |
        CAST(conv(substr(md5(id), 1, 6), 16, 10) AS int) % 100
