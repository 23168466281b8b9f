setup:
  - include: ../doubts/_rates.yaml
definitions:
  - returns-table:
      - {name: email, type: string}
      - {name: ccy, type: string}
    sql: SELECT ccy, email FROM doubts.rates
  - parameters:
      - {name: floor, type: int}
    returns-table:
      - {name: email, type: string}
      - {name: ccy, type: string}
      - {name: cents, type: int}
    sql: SELECT * FROM doubts.rates WHERE cents > floor
