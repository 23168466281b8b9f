definitions:
  - parameters:
      - {name: url, type: string}
    returns: string
    sql:
      trino: |
        CASE WHEN url_extract_parameter(url, 'gclid') IS NOT NULL THEN 'paid'
          WHEN url_extract_host(url) LIKE '%.example.com' THEN 'internal' ELSE 'other' END
