definitions:
  - parameters:
      - {name: d, type: date}
    returns: double
    sql:
      spark: |
        day(d) / day(last_day(d))
