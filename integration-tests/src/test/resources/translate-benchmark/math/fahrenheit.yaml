definitions:
  - parameters:
      - {name: celsius, type: "decimal(5,1)"}
    returns: decimal(6,1)
    sql:
      spark: |
        celsius * 9 / 5 + 32
