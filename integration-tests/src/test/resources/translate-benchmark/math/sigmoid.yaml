definitions:
  - parameters:
      - {name: x, type: double}
    returns: double
    sql:
      trino: |
        1 / (1 + exp(-x))
