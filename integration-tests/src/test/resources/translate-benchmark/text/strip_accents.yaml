definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      spark: |
        translate(s, 'áàâäéèêëíîïóôöúùûüñç', 'aaaaeeeeiiiooouuuunc')
