definitions:
  - parameters:
      - {name: pairs, type: "list<struct<k:string,v:string>>"}
      - {name: wanted, type: string}
    returns: string
    sql:
      spark: |
        get(filter(pairs, p -> p.k = wanted), 0).v
