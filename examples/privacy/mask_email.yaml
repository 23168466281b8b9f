doc: An e-mail address with all but its first letter and its domain hidden.
definitions:
  - parameters:
      - {name: email, type: string, doc: An e-mail address}
    returns: string
    deterministic: true
    on-null-input: return-null
    sql: |
      CASE
        WHEN email LIKE '_%@_%' THEN substr(email, 1, 1) || '***' || regexp_extract(email, '(@[^@]*)$', 1)
        ELSE '***'
      END
    tests:
      - {args: ["'ada@example.com'"], expect: "'a***@example.com'"}
      - {name: text that is no address is hidden whole, args: ["'call me'"], expect: "'***'"}
      - {args: ["NULL"], expect: "NULL"}
