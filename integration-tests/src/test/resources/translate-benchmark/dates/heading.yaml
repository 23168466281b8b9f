definitions:
  - parameters:
      - {name: d, type: date}
    returns: string
    sql:
      trino: |
        date_format(CAST(d AS timestamp), '%W, %e %M %Y')
