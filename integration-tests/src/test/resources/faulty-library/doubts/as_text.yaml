definitions:
  - parameters:
      - {name: x, type: double}
    returns: string
    sql: x * 2
  - parameters:
      - {name: n, type: int}
    returns-table:
      - {name: whole, type: string}
      - {name: half, type: string}
    sql: SELECT n, n / 2
