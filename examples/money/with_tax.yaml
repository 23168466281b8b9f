doc: A price including tax, to the cent.
definitions:
  - parameters:
      - {name: net, type: "decimal(18,2)", doc: The price before tax}
      - {name: rate, type: "decimal(5,4)", doc: "The tax rate, such as 0.19"}
    returns: decimal(18,2)
    deterministic: true
    sql: round(net * (1 + rate), 2)
    tests:
      - {args: ["10.00", "0.19"], expect: "11.90"}
      - {name: half a cent rounds up, args: ["0.50", "0.07"], expect: "0.54"}
