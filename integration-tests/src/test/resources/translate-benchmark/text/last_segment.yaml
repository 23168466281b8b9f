definitions:
  - parameters:
      - {name: path, type: string}
    returns: string
    sql:
      trino: |
        element_at(split(rtrim(path, '/'), '/'), -1)
