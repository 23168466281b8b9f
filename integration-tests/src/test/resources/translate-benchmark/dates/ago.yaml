definitions:
  - parameters:
      - {name: t, type: timestamp}
      - {name: reference, type: timestamp}
    returns: string
    sql:
      trino: |
        CASE WHEN date_diff('minute', t, reference) < 60 THEN CAST(date_diff('minute', t, reference) AS varchar) || ' min ago'
          WHEN date_diff('hour', t, reference) < 24 THEN CAST(date_diff('hour', t, reference) AS varchar) || ' h ago'
          ELSE CAST(date_diff('day', t, reference) AS varchar) || ' d ago' END
