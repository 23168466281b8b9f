definitions:
  - parameters:
      - {name: digits, type: string}
    returns: boolean
    sql:
      spark: |
        CASE WHEN digits RLIKE '^[0-9]+$' THEN
          aggregate(
            transform(split(reverse(digits), ''), (d, i) -> IF(i % 2 = 1, int(d) * 2 - IF(int(d) > 4, 9, 0), int(d))),
            0, (total, d) -> total + d) % 10 = 0
        ELSE false END
