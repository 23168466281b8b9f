setup:
  - |
    CREATE TABLE customers AS SELECT * FROM (VALUES
      (1, 'Ada', 'GB', 'vip, early'), (2, 'Bo', 'SE', 'early'), (3, 'Cy', 'GB', ''), (4, 'Di', NULL, NULL), (5, 'Ed', 'SE', 'vip')
    ) AS t(id, name, country, tags)
  - |
    CREATE TABLE orders AS SELECT * FROM (VALUES
      (10, 1, DATE '2024-12-30', 'paid', 120.50), (11, 1, DATE '2025-01-10', 'cancelled', 20.00),
      (12, 1, DATE '2025-01-31', 'paid', 33.33), (13, 2, DATE '2025-01-15', 'paid', 70.01),
      (14, 2, DATE '2025-02-28', 'open', NULL), (15, 4, DATE '2024-02-29', 'paid', 9.99), (16, 7, NULL, 'open', 5.00)
    ) AS t(id, customer_id, placed, status, total)
  - |
    CREATE TABLE order_lines AS SELECT * FROM (VALUES
      (10, 'bolt', 4), (10, 'nut', 4), (11, 'gear', 1), (12, 'bolt', 2), (13, 'cog', 0), (13, NULL, 1), (15, 'nut', NULL)
    ) AS t(order_id, sku, quantity)
