definitions:
  - parameters:
      - {name: version, type: string}
    returns: list<int>
    sql:
      trino: |
        transform(split(version, '.'), part -> TRY_CAST(regexp_extract(part, '\d+') AS integer))
