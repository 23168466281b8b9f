definitions:
  - parameters:
      - {name: gross, type: "decimal(12,2)"}
      - {name: rate, type: "decimal(4,3)"}
    returns: decimal(14,2)
    sql:
      spark: |
        bround(gross / (1 + rate), 2)
