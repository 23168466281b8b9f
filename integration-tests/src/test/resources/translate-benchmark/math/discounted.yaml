definitions:
  - parameters:
      - {name: price, type: "decimal(10,2)"}
      - {name: percent, type: int}
    returns: decimal(12,2)
    sql:
      trino: |
        round(price * (100 - percent) / 100, 2)
