setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: minimum, type: "decimal(10,2)"}
    returns-table:
      - {name: id, type: int}
      - {name: total, type: "decimal(10,2)"}
    sql:
      trino: |
        SELECT id, total FROM orders WHERE total >= minimum ORDER BY total DESC, id FETCH FIRST 3 ROWS ONLY
