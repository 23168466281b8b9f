setup:
  - include: ../doubts/_rates.yaml
definitions:
  - parameters:
      - {name: ccy, type: string}
    returns: long
    sql: SELECT count(*) FROM doubts.rates WHERE ccy = rates.ccy
