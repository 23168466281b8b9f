definitions:
  - parameters:
      - {name: n, type: int}
    returns: string
    sql:
      trino: |
        CAST(n AS varchar) || CASE WHEN n % 100 BETWEEN 11 AND 13 THEN 'th'
          WHEN n % 10 = 1 THEN 'st' WHEN n % 10 = 2 THEN 'nd' WHEN n % 10 = 3 THEN 'rd' ELSE 'th' END
