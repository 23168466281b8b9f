definitions:
  - parameters:
      - {name: path, type: string}
    returns: string
    sql:
      spark: |
        CASE WHEN instr(substring_index(path, '/', -1), '.') > 0 THEN lower(substring_index(path, '.', -1)) END
