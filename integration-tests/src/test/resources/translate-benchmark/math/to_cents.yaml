definitions:
  - parameters:
      - {name: amount, type: "decimal(14,4)"}
    returns: long
    sql:
      trino: |
        CAST(truncate(amount * 100) AS bigint)
