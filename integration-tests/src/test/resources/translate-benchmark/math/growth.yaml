definitions:
  - parameters:
      - {name: before, type: double}
      - {name: after, type: double}
    returns: double
    sql:
      spark: |
        round(try_divide(after - before, abs(before)) * 100, 2)
