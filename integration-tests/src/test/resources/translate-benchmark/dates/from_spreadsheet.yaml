definitions:
  - parameters:
      - {name: serial, type: int}
    returns: date
    sql:
      trino: |
        IF(serial BETWEEN 1 AND 2958465, date_add('day', serial, DATE '1899-12-30'))
