doc: Whether a date is a Saturday or a Sunday. The engines number the days of the week differently.
definitions:
  - parameters:
      - {name: d, type: date}
    returns: boolean
    deterministic: true
    sql:
      trino: day_of_week(d) IN (6, 7)
      spark: dayofweek(d) IN (7, 1)
    tests:
      - {name: Friday, args: ["DATE '2025-03-07'"], expect: "false"}
      - {name: Sunday, args: ["DATE '2025-03-09'"], expect: "true"}
