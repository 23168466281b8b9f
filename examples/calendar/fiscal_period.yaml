doc: A label such as FY2026-Q1. It calls its neighbours, so the calendar is defined in one place.
definitions:
  - parameters:
      - {name: d, type: date}
    returns: string
    deterministic: true
    on-null-input: return-null
    sql:
      spark: format_string('FY%d-Q%d', fiscal_year(d), fiscal_quarter(d))
      trino: format('FY%d-Q%d', fiscal_year(d), fiscal_quarter(d))
    translated-from: spark 929ff29eab 7a3d524e6f
    tests:
      - {args: ["DATE '2025-02-01'"], expect: "'FY2026-Q1'"}
      - {args: ["NULL"], expect: "NULL"}
