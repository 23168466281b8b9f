definitions:
  - parameters:
      - {name: id, type: string}
    returns: int
    sql:
      trino: |
        crc32(to_utf8(id)) % 100
