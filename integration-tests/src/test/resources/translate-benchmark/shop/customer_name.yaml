setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted, type: int}
    returns: string
    sql:
      spark: |
        SELECT max(name) FROM customers WHERE id = wanted
