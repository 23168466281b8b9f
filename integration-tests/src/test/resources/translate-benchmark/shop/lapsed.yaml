setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: cutoff, type: date}
    returns-table:
      - {name: customer_id, type: int}
    sql:
      trino: |
        SELECT customer_id FROM orders WHERE placed < cutoff
        EXCEPT
        SELECT customer_id FROM orders WHERE placed >= cutoff
