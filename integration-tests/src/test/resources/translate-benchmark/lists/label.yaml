definitions:
  - parameters:
      - {name: labels, type: string}
      - {name: name, type: string}
    returns: string
    sql:
      spark: |
        str_to_map(labels, ';', '=')[name]
