setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: who, type: int}
    returns: decimal(18,2)
    sql:
      spark: |
        SELECT coalesce(sum(total), 0) FROM orders WHERE customer_id = who AND status <> 'cancelled'
