definitions:
  - parameters:
      - {name: income, type: "decimal(12,2)"}
    returns: decimal(14,2)
    sql:
      trino: |
        0.20 * greatest(least(income, 50000) - 12500, 0) + 0.40 * greatest(income - 50000, 0)
