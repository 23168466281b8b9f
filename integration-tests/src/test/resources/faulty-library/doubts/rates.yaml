setup:
  - include: _rates.yaml
definitions:
  - parameters:
      - {name: ccy, type: string}
    returns: long
    sql: SELECT count(*) FROM rates WHERE ccy = rates.ccy
