definitions:
  - parameters:
      - {name: d, type: date}
    returns: int
    sql:
      spark: |
        CAST(date_format(d, 'yyyyMMdd') AS int)
