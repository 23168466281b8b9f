definitions:
  - parameters:
      - {name: n, type: bigint}
    returns: double
    sql: share(n, 100)
    tests:
      - {args: [200], expect: 2}
