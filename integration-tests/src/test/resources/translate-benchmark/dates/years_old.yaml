definitions:
  - parameters:
      - {name: born, type: date}
      - {name: on_day, type: date}
    returns: int
    sql:
      trino: |
        date_diff('year', born, on_day)
