definitions:
  - parameters: [{name: card, type: string}]
    returns: string
    sql: CAST(NULL AS varchar(1))
    accept: [unused-parameter]
