definitions:
  - parameters:
      - {name: n, type: bigint}
    returns: double
    sql: share(n, 100)
    assume: false
    tests:
      - {args: [200], expect: 2}
