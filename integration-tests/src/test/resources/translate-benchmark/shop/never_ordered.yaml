setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted_country, type: string}
    returns-table:
      - {name: name, type: string}
    sql:
      spark: |
        SELECT c.name FROM customers c LEFT ANTI JOIN orders o ON o.customer_id = c.id WHERE c.country = wanted_country
