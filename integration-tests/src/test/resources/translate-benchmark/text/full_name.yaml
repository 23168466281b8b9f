definitions:
  - parameters:
      - {name: given, type: string}
      - {name: family, type: string}
    returns: string
    sql:
      spark: |
        concat_ws(' ', initcap(trim(given)), initcap(trim(family)))
