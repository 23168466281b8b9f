definitions:
  - parameters:
      - {name: code, type: int}
      - {name: message, type: string}
    returns: string
    sql:
      spark: |
        to_json(named_struct('code', code, 'message', message))
