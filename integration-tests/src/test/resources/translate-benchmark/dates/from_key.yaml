definitions:
  - parameters:
      - {name: k, type: int}
    returns: date
    sql:
      spark: |
        to_date(try_to_timestamp(CAST(k AS string), 'yyyyMMdd'))
