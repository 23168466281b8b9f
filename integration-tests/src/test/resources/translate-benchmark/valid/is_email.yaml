definitions:
  - parameters:
      - {name: s, type: string}
    returns: boolean
    sql:
      spark: |
        s RLIKE '^[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\\.[A-Za-z]{2,}$'
