doc: An amount rounded to the smallest coin, with halves away from zero.
definitions:
  - doc: To five cents.
    parameters:
      - {name: amount, type: "decimal(18,2)"}
    returns: decimal(18,2)
    deterministic: true
    sql: round(amount * 20) * 0.05
    tests:
      - {args: ["1.02"], expect: "1.00"}
      - {args: ["-1.03"], expect: "-1.05"}

  - doc: To a given coin.
    parameters:
      - {name: amount, type: "decimal(18,2)"}
      - {name: coin, type: "decimal(5,2)", doc: "The smallest coin, such as 0.10"}
    returns: decimal(18,2)
    deterministic: true
    sql: round(CAST(amount AS decimal(24,8)) / coin) * coin
    tests:
      - {args: ["1.25", "0.50"], expect: "1.50"}
      - {args: ["2.49", "5.00"], expect: "0.00"}
