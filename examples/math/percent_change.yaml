doc: The change from one value to the next in percent, or NULL where the first is zero.
definitions:
  - parameters:
      - {name: earlier, type: double}
      - {name: later, type: double}
    returns: double
    deterministic: true
    sql: 100 * safe_divide(later - earlier, abs(earlier))
    tests:
      - {args: ["80", "100"], expect: "25"}
      - {name: a smaller loss is a rise, args: ["-200", "-100"], expect: "50"}
      - {args: ["0", "5"], expect: "NULL"}
