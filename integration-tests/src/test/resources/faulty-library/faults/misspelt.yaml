definitions:
  - parameters: [{name: n, type: int}, {name: m, type: int, default: 1}]
    returns: int
    sql: |
      n + m +
      colr +
      2
  - parameters: [{name: s, type: string}]
    returns: int
    sql: |
      length(s) +
      sound.shaer(1)
