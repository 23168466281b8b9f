setup:
  - include: _rates.yaml
definitions:
  - parameters:
      - {name: spent, type: long}
    returns-table:
      - {name: spent, type: long}
    deterministic: true
    sql: SELECT sum(cents) AS spent FROM rates GROUP BY ccy HAVING sum(cents) > spent
