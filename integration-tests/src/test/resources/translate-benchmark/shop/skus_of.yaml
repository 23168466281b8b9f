setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted, type: int}
    returns: string
    sql:
      spark: |
        SELECT concat_ws(',', sort_array(collect_set(sku))) FROM order_lines WHERE order_id = wanted
