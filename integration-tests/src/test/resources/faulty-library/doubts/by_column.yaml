setup:
  - include: _rates.yaml
definitions:
  - parameters:
      - {name: ccy, type: string}
    returns-table:
      - {name: cents, type: int}
    sql: SELECT r.cents FROM rates r WHERE r.ccy = ccy
  - doc: Only one of the two uses is hidden.
    parameters:
      - {name: cents, type: int}
    returns: long
    sql: cents + (SELECT count(*) FROM rates r WHERE r.cents > cents);
