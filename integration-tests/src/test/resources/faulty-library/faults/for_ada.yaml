doc: Trino's trim also takes tabs off, and only ada gets as far as that.
definitions:
  - parameters: [{name: s, type: string}]
    returns: string
    sql: IF(current_user = 'ada', trim(s), '*')
    tests:
      - {args: ["'a'"], user: ada, expect: "'a'"}
      - {args: ["'a'"], expect: "'*'"}
