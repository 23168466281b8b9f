setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted_year, type: int}
    returns-table:
      - {name: month, type: date}
      - {name: orders, type: long}
      - {name: mean_total, type: "decimal(18,2)"}
    sql:
      spark: |
        SELECT trunc(placed, 'MM') AS month, count(*) AS orders, avg(total) AS mean_total
        FROM orders WHERE year(placed) = wanted_year GROUP BY ALL
