setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: d, type: date}
    returns-table:
      - {name: day, type: date}
      - {name: day_name, type: string}
    sql:
      spark: |
        SELECT day, date_format(day, 'EEEE') AS day_name
        FROM (SELECT explode(sequence(trunc(d, 'week'), date_add(trunc(d, 'week'), 6))) AS day)
