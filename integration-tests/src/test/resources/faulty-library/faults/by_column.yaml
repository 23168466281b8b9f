setup:
  - include: ../doubts/_rates.yaml
definitions:
  - doc: Only one of the two uses is hidden.
    parameters:
      - {name: cents, type: int}
    returns: long
    sql: cents + (SELECT count(*) FROM doubts.rates r WHERE r.cents > cents);
