definitions:
  - parameters:
      - {name: born, type: date}
      - {name: on_day, type: date}
    returns: int
    sql:
      spark: |
        floor(months_between(on_day, born) / 12)
