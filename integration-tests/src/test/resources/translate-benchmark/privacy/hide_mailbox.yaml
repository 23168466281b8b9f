definitions:
  - parameters:
      - {name: email, type: string}
    returns: string
    sql:
      spark: |
        CASE WHEN email LIKE '%_@_%' THEN concat(left(email, 1), '***@', split_part(email, '@', 2)) ELSE '***' END
