definitions:
  - parameters:
      - {name: message, type: string}
      - {name: secret, type: string}
    returns: string
    sql:
      trino: |
        to_base64(hmac_sha256(to_utf8(message), to_utf8('k' || secret)))
