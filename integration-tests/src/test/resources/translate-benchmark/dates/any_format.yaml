definitions:
  - parameters:
      - {name: s, type: string}
    returns: date
    sql:
      spark: |
        CAST(coalesce(try_to_timestamp(s, 'yyyy-MM-dd'), try_to_timestamp(s, 'MM/dd/yyyy'), try_to_timestamp(s, 'dd-MMM-yyyy')) AS date)
