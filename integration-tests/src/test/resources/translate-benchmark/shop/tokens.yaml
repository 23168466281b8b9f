setup:
  - include: _tables.yaml
definitions:
  - parameters:
      - {name: line, type: string}
    returns-table:
      - {name: position, type: long}
      - {name: token, type: string}
    sql:
      trino: |
        SELECT n AS position, word AS token FROM UNNEST(split(line, ' ')) WITH ORDINALITY AS t(word, n) WHERE word <> ''
