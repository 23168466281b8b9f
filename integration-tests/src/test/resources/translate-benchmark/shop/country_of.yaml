setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: who, type: int}
    returns: string
    sql:
      trino: |
        coalesce((SELECT arbitrary(country) FROM customers WHERE id = who), 'unknown')
