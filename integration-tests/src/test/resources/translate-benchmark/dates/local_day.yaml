definitions:
  - parameters:
      - {name: t, type: timestamptz}
    returns: date
    sql:
      spark: |
        to_date(from_utc_timestamp(t, 'America/Chicago'))
