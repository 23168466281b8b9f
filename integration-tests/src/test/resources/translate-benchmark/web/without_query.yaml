definitions:
  - parameters:
      - {name: url, type: string}
    returns: string
    sql:
      trino: |
        url_extract_protocol(url) || '://' || url_extract_host(url) || url_extract_path(url)
