definitions:
  - parameters:
      - {name: counts, type: "map<string,int>"}
    returns: map<string,double>
    sql:
      trino: |
        transform_values(counts, (k, v) -> 1e0 * v / nullif(lists.total(CAST(map_values(counts) AS array(bigint))), 0))
