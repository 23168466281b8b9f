doc: The host of a URL in lower case, or NULL for text that has none. In Spark it needs release 4.
definitions:
  - parameters:
      - {name: url, type: string}
    returns: string
    deterministic: true
    sql:
      trino: nullif(lower(url_extract_host(url)), '')
      spark: lower(try_parse_url(url, 'HOST'))
    tests:
      - {args: ["'https://Shop.Example.com:8443/cart?id=7'"], expect: "'shop.example.com'"}
      - {args: ["'/cart'"], expect: "NULL"}
      - {args: ["'not a url'"], expect: "NULL"}
