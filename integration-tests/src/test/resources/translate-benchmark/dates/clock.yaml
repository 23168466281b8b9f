definitions:
  - parameters:
      - {name: seconds, type: int}
    returns: string
    sql:
      spark: |
        concat_ws(':', lpad(seconds DIV 3600, 2, '0'), lpad(seconds % 3600 DIV 60, 2, '0'), lpad(seconds % 60, 2, '0'))
