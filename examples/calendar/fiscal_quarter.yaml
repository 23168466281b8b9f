doc: The quarter, 1 to 4, of a fiscal year that starts on 1 February.
definitions:
  - parameters:
      - {name: d, type: date}
    returns: int
    deterministic: true
    sql: quarter(d - INTERVAL '1' MONTH)
    tests:
      - {args: ["DATE '2025-04-30'"], expect: "1"}
      - {args: ["DATE '2025-05-01'"], expect: "2"}
      - {args: ["DATE '2026-01-31'"], expect: "4"}
