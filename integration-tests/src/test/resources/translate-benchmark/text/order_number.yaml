definitions:
  - parameters:
      - {name: id, type: long}
    returns: string
    sql:
      spark: |
        format_string('ORD-%08d', id)
