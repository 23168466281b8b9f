setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted, type: int}
    returns: string
    sql:
      trino: |
        SELECT listagg(CAST(quantity AS varchar) || 'x ' || sku, ', ') WITHIN GROUP (ORDER BY sku) FROM order_lines WHERE order_id = wanted
