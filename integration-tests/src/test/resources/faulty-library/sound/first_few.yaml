doc: Its argument must be a constant, so each generated call is written out.
definitions:
  - parameters:
      - {name: n, type: int}
    returns-table:
      - {name: x, type: int}
    deterministic: true
    assume: n IS NOT NULL AND n BETWEEN 0 AND 1000
    sql: SELECT x FROM (VALUES 1, 2, 3) AS t(x) ORDER BY x LIMIT n
