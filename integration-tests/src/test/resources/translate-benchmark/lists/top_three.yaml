definitions:
  - parameters:
      - {name: xs, type: list<int>}
    returns: list<int>
    sql:
      spark: |
        slice(sort_array(array_distinct(xs), false), 1, 3)
