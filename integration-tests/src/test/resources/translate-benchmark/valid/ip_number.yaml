definitions:
  - parameters:
      - {name: ip, type: string}
    returns: long
    sql:
      trino: |
        IF(regexp_like(ip, '^\d{1,3}(\.\d{1,3}){3}$'),
          reduce(split(ip, '.'), BIGINT '0', (total, part) -> total * 256 + CAST(part AS bigint), total -> total))
