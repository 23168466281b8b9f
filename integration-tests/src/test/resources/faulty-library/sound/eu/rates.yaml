setup:
  - CREATE TABLE vat (rate int);
  - {trino: INSERT INTO vat VALUES 19, spark: INSERT INTO vat VALUES (19)}
definitions:
  - parameters: []
    returns-table:
      - {name: rate, type: int}
    sql: SELECT rate FROM vat
    tests:
      - {args: [], expect: [["19"]]}
