definitions:
  - parameters:
      - {name: n, type: int}
    returns-table:
      - {name: n, type: int}
    sql: SELECT n UNION ALL SELECT n
    tests:
      - {args: ["1"], expect: [["1"], ["1"]]}
      - {args: ["1"], expect: [["1"]]}
