definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      spark: |
        mask(s, 'X', 'x', '9')
