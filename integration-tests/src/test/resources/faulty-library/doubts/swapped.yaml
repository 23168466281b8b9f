setup:
  - include: _rates.yaml
definitions:
  - returns-table:
      - {name: email, type: string}
      - {name: ccy, type: string}
    sql: SELECT ccy, email FROM rates
  - parameters:
      - {name: floor, type: int}
    returns-table:
      - {name: email, type: string}
      - {name: ccy, type: string}
      - {name: cents, type: int}
    sql: SELECT * FROM rates WHERE cents > floor
