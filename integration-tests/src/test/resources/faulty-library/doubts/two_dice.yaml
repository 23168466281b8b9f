definitions:
  - parameters: [{name: n, type: int}]
    returns: double
    deterministic: true
    sql: dice(n) + dice(n)
