doc: >-
  An amount in euros, at the latest rate on or before a day. It is NULL if there is no such rate.
  It reads the table `rates` of its own namespace.
setup:
  - |
    CREATE TABLE rates AS SELECT * FROM (VALUES
      ('USD', DATE '2025-01-01', 0.9600),
      ('USD', DATE '2025-04-01', 0.9250),
      ('GBP', DATE '2025-01-01', 1.2050)
    ) AS t(code, valid_from, euros)
definitions:
  - parameters:
      - {name: amount, type: "decimal(18,2)"}
      - {name: currency, type: string, doc: "An ISO 4217 code, such as USD"}
      - {name: on_day, type: date}
    returns: decimal(18,2)
    deterministic: true
    on-null-input: return-null
    # Trino cannot run ORDER BY valid_from DESC LIMIT 1 for each row here, and max_by says the same.
    sql: |
      CASE WHEN currency = 'EUR' THEN amount
      ELSE amount * (SELECT max_by(euros, valid_from) FROM rates WHERE code = currency AND valid_from <= on_day)
      END
    tests:
      - {args: ["100.00", "'USD'", "DATE '2025-03-31'"], expect: "96.00"}
      - {name: the day of a new rate, args: ["100.00", "'USD'", "DATE '2025-04-01'"], expect: "92.50"}
      - {name: half a cent rounds up, args: ["1.00", "'GBP'", "DATE '2025-06-01'"], expect: "1.21"}
      - {name: euros need no rate, args: ["5.00", "'EUR'", "DATE '2020-01-01'"], expect: "5.00"}
      - {name: before the first rate, args: ["5.00", "'USD'", "DATE '2024-12-31'"], expect: "NULL"}
      - {name: an unknown currency, args: ["5.00", "'XXX'", "DATE '2025-06-01'"], expect: "NULL"}
