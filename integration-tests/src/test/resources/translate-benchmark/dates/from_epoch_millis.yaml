definitions:
  - parameters:
      - {name: ms, type: long}
    returns: string
    sql:
      spark: |
        from_unixtime(ms / 1000, 'yyyy-MM-dd HH:mm:ss')
