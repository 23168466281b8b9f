definitions:
  - parameters:
      - {name: card, type: string}
    returns: string
    sql:
      spark: |
        concat(repeat('*', greatest(length(card) - 4, 0)), right(card, 4))
