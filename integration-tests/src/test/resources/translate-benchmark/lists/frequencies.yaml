definitions:
  - parameters:
      - {name: words, type: list<string>}
    returns: map<string,long>
    sql:
      trino: |
        map_from_entries(transform(array_distinct(filter(words, w -> w IS NOT NULL)),
          w -> ROW(w, cardinality(filter(words, other -> other = w)))))
