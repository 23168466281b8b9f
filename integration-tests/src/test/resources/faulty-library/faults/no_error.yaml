definitions:
  - parameters:
      - {name: n, type: int}
    returns: int
    sql: 1 % n
    tests:
      - {name: "a line\nFAILED \e[2J", args: [2], expect-error: true}
      - {args: [0], expect-error: overflow}
  - returns: int
    sql: no_such_function()
    tests:
      - {expect-error: true}
