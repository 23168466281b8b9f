setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: who, type: int}
    returns: int
    sql:
      trino: |
        SELECT max_by(id, total) FROM orders WHERE customer_id = who
