setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted_status, type: string}
    returns-table:
      - {name: country, type: string}
      - {name: name, type: string}
      - {name: amount, type: "decimal(18,2)"}
    sql:
      trino: |
        SELECT c.country, c.name, sum(o.total) AS amount
        FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.status = wanted_status GROUP BY ROLLUP (c.country, c.name)
