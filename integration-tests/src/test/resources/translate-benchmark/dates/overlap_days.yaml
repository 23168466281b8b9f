definitions:
  - parameters:
      - {name: start_a, type: date}
      - {name: end_a, type: date}
      - {name: start_b, type: date}
      - {name: end_b, type: date}
    returns: long
    sql:
      trino: |
        greatest(date_diff('day', greatest(start_a, start_b), least(end_a, end_b)) + 1, 0)
