definitions:
  - parameters: [{name: s, type: string}]
    returns: int
    sql: CASE WHEN substr(reverse(s), 1, 4) = 'qz:7' THEN length(s) END
