setup:
  - include: ../doubts/_rates.yaml
definitions:
  - parameters:
      - {name: ccy, type: string}
    returns-table:
      - {name: cents, type: int}
    sql: SELECT r.cents FROM doubts.rates r WHERE r.ccy = ccy
