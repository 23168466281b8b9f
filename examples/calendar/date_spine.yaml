doc: One row for each day of a period, to join to so that a report shows the days with no data.
definitions:
  - parameters:
      - {name: starts, type: date, doc: The first day}
      - {name: ends, type: date, doc: "The last day, not before the first. Trino gives 10,000 days at most."}
    returns-table:
      - {name: calendar_day, type: date}
      - {name: weekend, type: boolean}
    deterministic: true
    on-null-input: return-null
    sql:
      trino: SELECT d, is_weekend(d) FROM UNNEST(sequence(starts, ends, INTERVAL '1' DAY)) AS t(d)
      spark: |
        SELECT d, is_weekend(d)
        FROM explode(
          IF(
            abs(datediff(ends, starts)) >= 10000,
            raise_error('Invalid bounds of a sequence'),
            sequence(starts, ends, INTERVAL '1' DAY)
          )
        ) AS t(d)
    translated-from: trino d62f6b1d33 eda6395d94
    assume: ends BETWEEN starts AND starts + INTERVAL '1' YEAR
    tests:
      - args: ["DATE '2025-02-28'", "DATE '2025-03-01'"]
        expect:
          - ["DATE '2025-02-28'", "false"]
          - ["DATE '2025-03-01'", "true"]
      - {args: ["DATE '2025-02-28'", "NULL"], expect: []}
      - {name: a period cannot run backwards, args: ["DATE '2025-03-01'", "DATE '2025-02-28'"], expect-error: sequence}
