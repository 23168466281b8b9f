doc: A value made too coarse to single out a person. The overload is picked by the argument's type.
definitions:
  - doc: The first letter.
    parameters:
      - {name: label, type: string}
    returns: string
    deterministic: true
    sql: substr(label, 1, 1) || '.'
    tests:
      - {args: ["'Émile'"], expect: "'É.'"}

  - doc: The first day of the month.
    parameters:
      - {name: happened, type: date}
    returns: date
    deterministic: true
    sql:
      trino: date_trunc('month', happened)
      spark: trunc(happened, 'month')
    translated-from: trino 2df71bca13 5852e82c98
    tests:
      - {args: ["DATE '2024-02-29'"], expect: "DATE '2024-02-01'"}

  - doc: The nearest hundred.
    parameters:
      - {name: amount, type: "decimal(18,2)"}
    returns: long
    deterministic: true
    sql: round(amount, -2)
    tests:
      - {args: ["1249.99"], expect: "1200"}
      - {args: ["1250.00"], expect: "1300"}
