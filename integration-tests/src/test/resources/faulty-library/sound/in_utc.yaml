# It has no setup, and runs right after in_tokyo.
definitions:
  - returns: string
    sql: current_timezone()
    tests:
      - expect: "'UTC'"
  - parameters: [{name: zone_name, type: string}]
    returns: string
    sql: lower(zone_name)
    accept: [unicode-case]
    tests:
      - {name: "its schema is current \ud83d", args: [in_utc()], expect: "'utc'"}
