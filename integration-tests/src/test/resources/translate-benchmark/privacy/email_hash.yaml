definitions:
  - parameters:
      - {name: email, type: string}
    returns: string
    sql:
      trino: |
        lower(to_hex(sha256(to_utf8(lower(trim(email))))))
