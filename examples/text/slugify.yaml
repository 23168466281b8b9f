doc: Text as lower-case ASCII words joined by hyphens.
definitions:
  - parameters:
      - {name: title, type: string}
    returns: string
    deterministic: true
    sql: lower(trim(BOTH '-' FROM regexp_replace(title, '[^A-Za-z0-9]+', '-')))
    tests:
      - {args: ["'  Q3 Report: Sales & Returns!'"], expect: "'q3-report-sales-returns'"}
