definitions:
  - parameters:
      - {name: d, type: date}
    returns: string
    sql:
      spark: |
        concat('FY', year(add_months(d, 3)), '-Q', quarter(add_months(d, 3)))
