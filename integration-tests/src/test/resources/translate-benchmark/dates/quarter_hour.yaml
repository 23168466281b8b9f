definitions:
  - parameters:
      - {name: t, type: timestamptz}
    returns: timestamptz
    sql:
      spark: |
        timestamp_seconds(floor(unix_timestamp(t) / 900) * 900)
