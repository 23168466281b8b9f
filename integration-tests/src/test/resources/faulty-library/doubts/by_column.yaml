setup:
  - include: _rates.yaml
definitions:
  - doc: Only one of the two uses is hidden.
    parameters:
      - {name: cents, type: int}
    returns: long
    sql: cents + (SELECT count(*) FROM rates r WHERE r.cents > cents);
