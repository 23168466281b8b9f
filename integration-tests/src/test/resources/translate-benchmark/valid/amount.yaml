definitions:
  - parameters:
      - {name: s, type: string}
    returns: decimal(18,2)
    sql:
      spark: |
        try_cast(regexp_replace(s, '[$,]', '') AS decimal(18,2))
