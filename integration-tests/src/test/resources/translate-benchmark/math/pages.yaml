definitions:
  - parameters:
      - {name: items, type: long}
      - {name: page_size, type: int}
    returns: long
    sql:
      spark: |
        ceil(items / page_size)
