definitions:
  - parameters:
      - {name: terms, type: string}
    returns: string
    sql:
      trino: |
        'https://example.com/search?q=' || url_encode(terms)
