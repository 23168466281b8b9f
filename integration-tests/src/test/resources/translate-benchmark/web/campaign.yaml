definitions:
  - parameters:
      - {name: url, type: string}
    returns: string
    sql:
      spark: |
        coalesce(try_parse_url(url, 'QUERY', 'utm_campaign'), '(none)')
