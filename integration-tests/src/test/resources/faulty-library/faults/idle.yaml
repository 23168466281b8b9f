definitions:
  - parameters:
      - {name: xs, type: array<int>}
      - {name: x, type: int}
      - {name: spare, type: int}
    returns: array<int>
    sql: filter(xs, x -> x > x)
