setup:
  - include: ../doubts/_rates.yaml
definitions:
  - parameters:
      - {name: ccy, type: string}
      - {name: n, type: int, default: 1}
    returns-table:
      - {name: ccy, type: string}
      - {name: cents, type: int}
    sql: SELECT ccy, cents FROM doubts.rates WHERE ccy >= cured.ccy ORDER BY ccy LIMIT n
    assume: false
    tests:
      - {args: ["'A'"], expect: [["'GBP'", 120]]}
      - {args: ["'A'", 2], expect: [["'GBP'", 120], ["'USD'", 90]]}
