setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted, type: string}
    returns: boolean
    sql:
      trino: |
        wanted IN (SELECT sku FROM order_lines WHERE quantity > 0)
