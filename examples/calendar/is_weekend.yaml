doc: Whether a date is a Saturday or a Sunday. The engines number the days of the week differently.
definitions:
  - parameters:
      - {name: d, type: date}
    returns: boolean
    deterministic: true
    sql:
      spark: dayofweek(d) IN (7, 1)
      trino: day_of_week(d) % 7 + 1 IN (7, 1)
    translated-from: spark a081b51eb9 c8eca9d800
    tests:
      - {name: Friday, args: ["DATE '2025-03-07'"], expect: "false"}
      - {name: Sunday, args: ["DATE '2025-03-09'"], expect: "true"}
