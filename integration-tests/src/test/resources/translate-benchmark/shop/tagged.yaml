setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: wanted, type: string}
    returns-table:
      - {name: name, type: string}
      - {name: country, type: string}
    sql:
      trino: |
        SELECT DISTINCT name, country FROM customers CROSS JOIN UNNEST(split(tags, ',')) AS t(tag) WHERE trim(tag) = wanted
