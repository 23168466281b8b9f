setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: since, type: date}
    returns-table:
      - {name: name, type: string}
      - {name: share, type: double}
    sql:
      trino: |
        WITH spent AS (SELECT customer_id, sum(total) AS amount FROM orders WHERE placed >= since GROUP BY 1)
        SELECT c.name, CAST(s.amount AS double) / sum(s.amount) OVER () AS share
        FROM spent s LEFT JOIN customers c ON c.id = s.customer_id
