definitions:
  - parameters:
      - {name: post, type: string}
    returns: list<string>
    sql:
      trino: |
        array_distinct(regexp_extract_all(post, '#(\w+)', 1))
