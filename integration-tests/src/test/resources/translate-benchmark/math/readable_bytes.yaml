definitions:
  - parameters:
      - {name: n, type: long}
    returns: string
    sql:
      spark: |
        CASE WHEN n >= 1073741824 THEN concat(format_number(n / 1073741824, 1), ' GiB')
          WHEN n >= 1048576 THEN concat(format_number(n / 1048576, 1), ' MiB')
          ELSE concat(n, ' B') END
