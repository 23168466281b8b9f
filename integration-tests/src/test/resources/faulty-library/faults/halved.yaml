definitions:
  - parameters: [{name: n, type: int}]
    returns: double
    sql: n / 2
