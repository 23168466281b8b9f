definitions:
  - parameters:
      - {name: score, type: double}
    returns: int
    sql:
      trino: |
        width_bucket(score, 0, 100, 10)
