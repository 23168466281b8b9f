setup:
  - include: ../eu/rates.yaml
  - CREATE TABLE towns AS SELECT 'Évry' AS name
definitions:
  - returns: long
    sql:
      trino: (SELECT count(*) FROM towns) + (SELECT max(rate) FROM "sound.eu".vat)
      spark: (SELECT count(*) FROM towns) + (SELECT max(rate) FROM sound.eu.vat)
    tests:
      - {expect: 20}
