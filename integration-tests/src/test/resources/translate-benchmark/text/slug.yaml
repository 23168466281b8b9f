definitions:
  - parameters:
      - {name: title, type: string}
    returns: string
    sql:
      spark: |
        trim(BOTH '-' FROM regexp_replace(lower(title), '[^a-z0-9]+', '-'))
