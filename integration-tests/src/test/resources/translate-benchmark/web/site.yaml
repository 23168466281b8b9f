definitions:
  - parameters:
      - {name: url, type: string}
    returns: string
    sql:
      spark: |
        regexp_replace(lower(try_parse_url(url, 'HOST')), '^www\\.', '')
