definitions:
  - parameters:
      - {name: factor, type: int}
    returns-table:
      - {name: n, type: int}
      - {name: times, type: int}
    sql: SELECT n, n / factor FROM (VALUES 2, 3, 4) AS t(n) WHERE mod(n, factor) = 0
    assume: false
    tests:
      - {args: ["2"], expect: [["2", "1"], ["4", "2"]]}
      - {args: ["5"], expect: []}
      - {args: ["3"], expect: [["3", "1"]]}
