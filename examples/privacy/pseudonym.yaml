doc: A stable key for joining on a personal identifier without keeping it. Keep the salt secret.
definitions:
  - parameters:
      - {name: id, type: string}
      - {name: salt, type: string}
    returns: string
    deterministic: true
    sql:
      spark: sha2(salt || id, 256)
      trino: lower(to_hex(sha256(to_utf8(salt || id))))
    translated-from: spark 4579b678c3 f3fba7d15f
    tests:
      - name: the SHA-256 of abc
        args: ["'bc'", "'a'"]
        expect: "'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad'"
