setup:
  - include: ../doubts/_rates.yaml
definitions:
  - parameters:
      - {name: spent, type: long}
    returns-table:
      - {name: spent, type: long}
    sql: SELECT sum(cents) AS spent FROM doubts.rates GROUP BY ccy HAVING sum(cents) > spent
