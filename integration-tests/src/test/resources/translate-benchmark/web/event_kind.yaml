definitions:
  - parameters:
      - {name: payload, type: string}
    returns: string
    sql:
      spark: |
        from_json(payload, 'kind string, retries int').kind
