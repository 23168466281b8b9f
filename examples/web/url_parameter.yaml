doc: The decoded value of a query parameter of a URL, or NULL where it is absent. In Spark it needs release 4.
definitions:
  - parameters:
      - {name: url, type: string}
      - {name: name, type: string, doc: "The parameter, such as utm_source"}
    returns: string
    deterministic: true
    assume: regexp_like(name, '^[A-Za-z0-9_]+$')  # Spark reads a name as a regular expression
    sql:
      trino: url_extract_parameter(url, name)
      spark: try_url_decode(try_parse_url(url, 'QUERY', name))
    tests:
      - args: ["'https://example.com/?utm_source=spring%20sale&id=7'", "'utm_source'"]
        expect: "'spring sale'"
      - {args: ["'https://example.com/?id=7'", "'utm_source'"], expect: "NULL"}
