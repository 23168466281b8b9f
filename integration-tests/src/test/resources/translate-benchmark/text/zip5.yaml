definitions:
  - parameters:
      - {name: zip, type: string}
    returns: string
    sql:
      trino: |
        lpad(split_part(zip, '-', 1), 5, '0')
