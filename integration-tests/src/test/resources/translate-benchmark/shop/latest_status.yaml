setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: who, type: int}
    returns: string
    sql:
      spark: |
        SELECT status FROM orders WHERE customer_id = who ORDER BY placed DESC, id DESC LIMIT 1
