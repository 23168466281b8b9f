definitions:
  - parameters:
      - {name: n, type: int}
    returns: double
    sql: n / 2
    tests:
      - {args: ["7"], expect: 7 / 2}
