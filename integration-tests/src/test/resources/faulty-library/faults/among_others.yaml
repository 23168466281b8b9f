definitions:
  - parameters:
      - {name: n, type: int}
    returns: int
    sql: mod(7, n)
    tests:
      - {args: ["2"], expect: "1"}
      - {args: ["0"], expect: "0"}
      - {args: ["4"], expect: three}
      - {args: ["5"], expect: "2"}
