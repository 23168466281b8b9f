definitions:
  - parameters:
      - {name: born, type: date}
    returns: date
    sql:
      trino: |
        date_add('year', -(year(born) % 10), date_trunc('year', born))
