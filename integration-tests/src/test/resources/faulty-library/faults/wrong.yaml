definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql: lower(s)
    tests:
      - {name: shouts, args: ["'<a&b>'"], expect: "'<A&B>'"}
