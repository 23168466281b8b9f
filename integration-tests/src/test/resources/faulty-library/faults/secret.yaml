secure: true
definitions:
  - parameters: [{name: s, type: string}]
    returns: int
    sql:
      trino: CASE WHEN s = 'saffron' THEN 1 ELSE 0 END
      spark: CASE WHEN s = 'saffron' THEN 2 ELSE 0 END
    tests:
      - {args: ["'a'"], expect: 0}
