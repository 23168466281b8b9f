setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: how_many, type: int}
    returns-table:
      - {name: sku, type: string}
      - {name: units, type: long}
    sql:
      spark: |
        WITH sold AS (SELECT sku, sum(quantity) AS units FROM order_lines GROUP BY sku),
        ranked AS (SELECT *, dense_rank() OVER (ORDER BY units DESC) AS place FROM sold)
        SELECT sku, units FROM ranked WHERE place <= how_many
