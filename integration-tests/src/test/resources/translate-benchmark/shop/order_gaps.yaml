setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: who, type: int}
    returns-table:
      - {name: id, type: int}
      - {name: days_since, type: int}
      - {name: running_total, type: "decimal(18,2)"}
    sql:
      spark: |
        SELECT id, datediff(placed, lag(placed) OVER w) AS days_since, sum(total) OVER w AS running_total
        FROM orders WHERE customer_id = who WINDOW w AS (ORDER BY placed, id)
