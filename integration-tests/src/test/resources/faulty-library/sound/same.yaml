secure: true
definitions:
  - parameters:
      - {name: v, type: "map<string,list<float>>"}
    returns: map<string,list<float>>
    sql: v
    tests:
      - args: [{trino: "MAP(ARRAY['a'], ARRAY[ARRAY[0.1, NULL]])", spark: "map('a', array(0.1, NULL))"}]
        expect: {trino: "MAP(ARRAY['a'], ARRAY[ARRAY[0.1, NULL]])", spark: "map('a', array(0.1, NULL))"}
  - parameters:
      - {name: v, type: "struct<id:long,day:date>"}
    returns: struct<id:long,day:date>
    sql: v
    tests:
      - {args: ["(1, DATE '2025-01-02')"], expect: "(1, DATE '2025-01-02')"}
  - parameters:
      - {name: v, type: timestamp}
    returns: timestamp
    sql: v
    tests:
      - {args: ["'2025-01-02 03:04:05.678901'"], expect: "TIMESTAMP '2025-01-02 03:04:05.678901'"}
  - parameters:
      - {name: v, type: timestamptz}
    returns: timestamptz
    sql: v
    tests:
      - {args: ["TIMESTAMP '2025-01-02 03:04:05 +01:00'"], expect: "TIMESTAMP '2025-01-02 02:04:05'"}
  - parameters:
      - {name: v, type: binary}
    returns: binary
    sql: v
    tests:
      - {args: ["X'00FF'"], expect: "X'00ff'"}
