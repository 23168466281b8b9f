definitions:
  - parameters:
      - {name: flags, type: long}
      - {name: bit, type: int}
    returns: boolean
    sql:
      spark: |
        (shiftright(flags, bit) & 1) = 1
