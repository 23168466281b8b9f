definitions:
  - parameters:
      - {name: settings, type: "map<string,string>"}
    returns: string
    sql:
      trino: |
        array_join(array_sort(transform(map_entries(map_filter(settings, (k, v) -> v IS NOT NULL)), e -> e[1] || '=' || e[2])), '&')
