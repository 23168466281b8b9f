definitions:
  - parameters:
      - {name: kilos, type: double}
      - {name: metres, type: double}
    returns: string
    sql:
      trino: |
        CASE WHEN metres <= 0 THEN fail('A height must be positive')
          WHEN kilos / power(metres, 2) < 18.5 THEN 'under' WHEN kilos / power(metres, 2) < 25 THEN 'normal' ELSE 'over' END
