doc: Trino cannot catch the error for a negative number, and it alone fails for 7.
definitions:
  - parameters:
      - {name: n, type: int}
    returns: int
    sql:
      trino: IF(n < 0 OR n = 7, fail('no such number'), n)
      spark: IF(n < 0, raise_error('no such number'), n)
