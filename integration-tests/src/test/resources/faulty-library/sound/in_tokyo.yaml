setup:
  - SET TIME ZONE 'Asia/Tokyo'
definitions:
  - returns: string
    sql: current_timezone()
    tests:
      - expect: "'Asia/Tokyo'"
