setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: who, type: int}
      - {name: on_day, type: date}
    returns: boolean
    sql:
      spark: |
        EXISTS (SELECT 1 FROM orders WHERE customer_id = who AND placed BETWEEN date_sub(on_day, 90) AND on_day)
