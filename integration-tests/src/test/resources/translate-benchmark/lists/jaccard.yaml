definitions:
  - parameters:
      - {name: a, type: list<string>}
      - {name: b, type: list<string>}
    returns: double
    sql:
      spark: |
        size(array_intersect(a, b)) / nullif(size(array_union(a, b)), 0)
