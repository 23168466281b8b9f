definitions:
  - parameters:
      - {name: a, type: "map<string,int>"}
      - {name: b, type: "map<string,int>"}
    returns: map<string,int>
    sql:
      spark: |
        map_zip_with(a, b, (k, x, y) -> nvl(x, 0) + nvl(y, 0))
