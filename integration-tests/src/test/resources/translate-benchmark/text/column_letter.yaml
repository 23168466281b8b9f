definitions:
  - parameters:
      - {name: n, type: int}
    returns: string
    sql:
      trino: |
        CASE WHEN n BETWEEN 1 AND 26 THEN chr(64 + n)
          WHEN n BETWEEN 27 AND 702 THEN chr(64 + (n - 1) / 26) || chr(65 + (n - 1) % 26) END
