definitions:
  - parameters: [{name: s, type: string}]
    returns: string
    deterministic: true
    sql: upper(s)
    accept: [unicode-case]
    tests:
      - {args: ["'abc'"], expect: "'ABC'"}
      - {args: ["'Straße'"], expect: "'STRASSE'"}
