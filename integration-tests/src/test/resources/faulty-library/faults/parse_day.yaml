definitions:
  - parameters: [{name: s, type: string}]
    returns: date
    sql:
      trino: CAST(date_parse(s, '%d/%m/%Y') AS date)
      spark: to_date(s, 'MM/dd/yyyy')
