doc: The customers who have spent most since a date. It reads the table `orders` of its own namespace.
setup:
  - |
    CREATE TABLE orders AS SELECT * FROM (VALUES
      ('ada@example.com', DATE '2024-12-30', 900.00),
      ('ada@example.com', DATE '2025-01-10', 20.00),
      ('bo@example.org', DATE '2025-01-15', 70.00),
      ('bo@example.org', DATE '2025-02-03', 50.50),
      ('cy@example.net', DATE '2025-02-04', 60.00)
    ) AS t(customer, placed, total)
definitions:
  - parameters:
      - {name: since, type: date}
      - {name: how_many, type: int}
    returns-table:
      - {name: customer, type: string}
      - {name: orders, type: long}
      - {name: spent, type: "decimal(18,2)"}
    deterministic: true
    sql: |
      SELECT customer, orders, spent
      FROM (
        SELECT customer, count(*) AS orders, sum(total) AS spent,
          row_number() OVER (ORDER BY sum(total) DESC, customer) AS place
        FROM orders
        WHERE placed >= since
        GROUP BY customer
      ) AS ranked
      WHERE place <= how_many
    tests:
      - args: ["DATE '2025-01-01'", "2"]
        expect:
          - ["'bo@example.org'", "2", "120.50"]
          - ["'cy@example.net'", "1", "60.00"]
      - {name: no orders yet, args: ["DATE '2026-01-01'", "2"], expect: []}
