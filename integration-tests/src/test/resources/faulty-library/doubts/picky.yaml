definitions:
  - parameters: [{name: s, type: string}]
    returns: int
    sql: CASE WHEN substr(s, 1, 3) = 'Q' || 'Z:' THEN length(s) END
