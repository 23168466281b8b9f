# Trino's trim also takes tabs off, which is not the difference that this accepts.
definitions:
  - parameters: [{name: s, type: string}]
    returns: string
    sql: upper(trim(s))
    accept: [unicode-case]
