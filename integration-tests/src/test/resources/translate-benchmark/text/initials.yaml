definitions:
  - parameters:
      - {name: name, type: string}
    returns: string
    sql:
      spark: |
        array_join(transform(filter(split(name, ' '), w -> w != ''), w -> upper(substr(w, 1, 1))), '.')
