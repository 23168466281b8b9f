definitions:
  - doc: It compiles, though it would fail if it were run.
    parameters:
      - {name: n, type: int}
    returns: int
    sql: n % (n - 1)
  - parameters:
      - {name: s, type: string}
    returns: string
    sql: no_such_function(s)
  - parameters:
      - {name: n, type: int}
      - {name: s, type: string}
    returns-table:
      - {name: s, type: string}
    sql: SELECT s
  - parameters: []
    returns-table:
      - {name: n, type: int}
    sql: SELECT 1 FROM no_such_table
