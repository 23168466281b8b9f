deprecated: Toss a coin.
definitions:
  - parameters: [{name: n, type: int}]
    returns: double
    sql: n + rand()
