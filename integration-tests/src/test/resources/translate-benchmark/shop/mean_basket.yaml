setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted_country, type: string}
    returns: decimal(18,2)
    sql:
      trino: |
        SELECT avg(o.total) FROM orders o JOIN customers c ON o.customer_id = c.id WHERE c.country = wanted_country
