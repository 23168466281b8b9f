doc: The bodies differ on one row, whose key of two columns is in no literal.
setup:
  - |
    CREATE TABLE routes AS
    SELECT 'x' || CAST(i AS varchar(3)) AS origin, 'y' || CAST(i * 7 AS varchar(3)) AS target, i AS km
    FROM (VALUES 1, 2, 3, 4, 5, 6) AS t(i)
definitions:
  - parameters: [{name: a, type: string}, {name: b, type: string}]
    returns: int
    sql:
      trino: SELECT max(km) FROM routes WHERE origin = a AND target = b
      spark: SELECT max(km) FROM routes WHERE origin = a AND target = b AND km <> 5
