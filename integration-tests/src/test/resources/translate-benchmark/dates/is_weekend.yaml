definitions:
  - parameters:
      - {name: d, type: date}
    returns: boolean
    sql:
      trino: |
        day_of_week(d) > 5
