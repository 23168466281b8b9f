definitions:
  - parameters:
      - {name: raw, type: string}
    returns: string
    sql:
      spark: |
        CASE length(regexp_replace(raw, '\\D', ''))
          WHEN 10 THEN regexp_replace(regexp_replace(raw, '\\D', ''), '(\\d{3})(\\d{3})(\\d{4})', '($1) $2-$3')
          WHEN 11 THEN '+' || regexp_replace(raw, '\\D', '')
        END
