definitions:
  - parameters:
      - {name: street, type: string}
      - {name: city, type: string}
      - {name: zip, type: string}
    returns: string
    sql:
      trino: |
        concat_ws(', ', nullif(street, ''), nullif(city, ''), nullif(zip, ''))
