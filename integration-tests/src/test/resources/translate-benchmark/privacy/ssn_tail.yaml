definitions:
  - parameters:
      - {name: ssn, type: string}
    returns: string
    sql:
      trino: |
        IF(regexp_like(ssn, '^\d{3}-\d{2}-\d{4}$'), 'XXX-XX-' || substr(ssn, -4), 'invalid')
