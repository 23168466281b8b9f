definitions:
  - parameters:
      - {name: first_day, type: date}
      - {name: last_day, type: date}
    returns: int
    sql:
      spark: |
        datediff(last_day, first_day) + 1
          - 2 * (datediff(trunc(last_day, 'week'), trunc(first_day, 'week')) DIV 7)
          - IF(weekday(first_day) = 6, 1, 0) - greatest(weekday(last_day) - 4, 0)
