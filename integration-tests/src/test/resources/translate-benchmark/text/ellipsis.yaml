definitions:
  - parameters:
      - {name: s, type: string}
      - {name: width, type: int}
    returns: string
    sql:
      spark: |
        IF(length(s) > width, left(s, width - 3) || '...', s)
