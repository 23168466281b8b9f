definitions:
  - parameters:
      - {name: t, type: time}
    returns: boolean
    sql: {trino: "t = TIME '12:00:00'"}
    accept: [missing-dialect]
    tests:
      - {args: ["TIME '12:00:00' -- a comment"], expect: "true"}
