doc: The fiscal year of a date. It starts on 1 February, and is named for the year in which it ends.
definitions:
  - parameters:
      - {name: d, type: date}
    returns: int
    deterministic: true
    sql: year(d) + CASE WHEN month(d) >= 2 THEN 1 ELSE 0 END
    tests:
      - {name: last day, args: ["DATE '2025-01-31'"], expect: "2025"}
      - {name: first day, args: ["DATE '2025-02-01'"], expect: "2026"}
