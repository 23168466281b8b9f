definitions:
  - parameters: [{name: n, type: int}]
    returns: int
    sql: {spark: n + 1}
