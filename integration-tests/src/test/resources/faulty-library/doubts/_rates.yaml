setup:
  - |
    CREATE TABLE rates AS SELECT * FROM (VALUES
      ('USD', 'ada@example.com', 90), ('GBP', 'bo@example.org', 120)
    ) AS t(ccy, email, cents)
