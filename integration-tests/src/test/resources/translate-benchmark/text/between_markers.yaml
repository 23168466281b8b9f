definitions:
  - parameters:
      - {name: s, type: string}
    returns: string
    sql:
      spark: |
        substr(s, locate('[', s) + 1, locate(']', s, locate('[', s)) - locate('[', s) - 1)
