definitions:
  - parameters:
      - {name: xs, type: list<int>}
    returns: struct<low:int,high:int>
    sql:
      trino: |
        CAST(ROW(array_min(xs), array_max(xs)) AS ROW(low integer, high integer))
