definitions:
  - parameters:
      - {name: body, type: string}
    returns: int
    sql:
      spark: |
        CASE WHEN trim(body) = '' THEN 0 ELSE size(split(trim(body), '\\s+')) END
