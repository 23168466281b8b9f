setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: since, type: date}
    returns-table:
      - {name: country, type: string}
      - {name: paid, type: long}
      - {name: others, type: long}
    sql:
      spark: |
        SELECT c.country, count_if(o.status = 'paid') AS paid, count(*) FILTER (WHERE o.status != 'paid') AS others
        FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.placed >= since GROUP BY c.country HAVING count(*) > 1
