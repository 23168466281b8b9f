definitions:
  - parameters:
      - {name: d, type: date}
    returns: date
    sql:
      trino: |
        date_trunc('quarter', d) + INTERVAL '3' MONTH - INTERVAL '1' DAY
