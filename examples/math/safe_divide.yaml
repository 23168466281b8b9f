doc: A quotient, or NULL where the divisor is zero. Integers are not truncated, in either engine.
definitions:
  - parameters:
      - {name: dividend, type: double}
      - {name: divisor, type: double}
    returns: double
    deterministic: true
    sql: dividend / nullif(divisor, 0)
    tests:
      - {args: ["7", "2"], expect: "3.5"}
      - {args: ["7", "0"], expect: "NULL"}
