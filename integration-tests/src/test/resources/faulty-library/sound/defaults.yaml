definitions:
  - parameters:
      - {name: whole, type: int, default: 2.7}
      - {name: half, type: long, default: -whole / 2e0}
      - {name: first, type: date, default: "TIMESTAMP '2026-01-02 01:00:00 +09:00'"}
      - {name: later, type: date, default: "TIMESTAMP '2026-01-02 01:00:00 +09:00' + INTERVAL '1' DAY"}
    returns: long
    sql: whole * 1000 + half * 100 + day(first) * 10 + day(later)
    assume: false
    tests:
      - {args: [], expect: 2812}
