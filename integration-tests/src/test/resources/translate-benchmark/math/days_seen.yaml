definitions:
  - parameters:
      - {name: bits, type: long}
    returns: int
    sql:
      trino: |
        bit_count(bitwise_and(bits, 268435455), 64)
