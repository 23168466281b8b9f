setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: who, type: int}
    returns-table:
      - {name: position, type: int}
      - {name: tag, type: string}
    sql:
      spark: |
        SELECT t.pos AS position, trim(t.col) AS tag
        FROM customers LATERAL VIEW posexplode(split(tags, ',')) t AS pos, col WHERE id = who
