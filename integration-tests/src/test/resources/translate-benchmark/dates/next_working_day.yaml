definitions:
  - parameters:
      - {name: d, type: date}
    returns: date
    sql:
      spark: |
        CASE WHEN dayofweek(d) IN (6, 7) THEN next_day(d, 'MON') ELSE date_add(d, 1) END
