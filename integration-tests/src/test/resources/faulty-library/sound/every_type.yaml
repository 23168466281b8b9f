doc: Each generated value must reach both engines unchanged.
definitions:
  - parameters:
      - {name: a, type: string}
      - {name: b, type: "decimal(38,0)"}
      - {name: c, type: "decimal(38,38)"}
      - {name: d, type: float}
      - {name: e, type: double}
      - {name: f, type: timestamp}
      - {name: g, type: timestamptz}
      - {name: h, type: uuid}
      - {name: i, type: binary}
      - {name: j, type: "map<string,list<struct<k:long,l:date,m:boolean>>>"}
    returns: "struct<a:string,b:decimal(38,0),c:decimal(38,38),d:float,e:double,f:timestamp,g:timestamptz,h:uuid,i:binary,j:map<string,list<struct<k:long,l:date,m:boolean>>>>"
    deterministic: true
    sql:
      trino: ROW(a, b, c, d, e, f, g, h, i, j)
      spark: struct(a, b, c, d, e, f, g, h, i, j)
  - parameters:
      - {name: s, type: string}
    returns: string
    deterministic: true
    sql: s || '$' || '{x}'
    tests:
      - {args: [{trino: "'${x}'", spark: "'$\\{x}'"}], expect: "'$' || '{x}$' || '{x}'"}
