setup:
  - INSERT INTO absent VALUES (1)
definitions:
  - parameters: []
    returns: int
    sql: "1"
