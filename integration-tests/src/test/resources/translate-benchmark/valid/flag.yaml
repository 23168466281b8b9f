definitions:
  - parameters:
      - {name: s, type: string}
    returns: boolean
    sql:
      spark: |
        coalesce(try_cast(s AS boolean), false)
