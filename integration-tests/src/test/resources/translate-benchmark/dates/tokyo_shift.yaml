definitions:
  - parameters:
      - {name: t, type: timestamptz}
    returns: string
    sql:
      trino: |
        CASE hour(t AT TIME ZONE 'Asia/Tokyo') / 8 WHEN 0 THEN 'night' WHEN 1 THEN 'day' ELSE 'evening' END
