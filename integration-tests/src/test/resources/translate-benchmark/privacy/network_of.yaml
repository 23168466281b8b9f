definitions:
  - parameters:
      - {name: ip, type: string}
    returns: string
    sql:
      spark: |
        regexp_replace(ip, '\\.\\d{1,3}$', '.0')
