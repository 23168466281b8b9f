definitions:
  - parameters:
      - {name: d, type: date}
    returns: string
    sql:
      trino: |
        format('%d-W%02d', year_of_week(d), week(d))
