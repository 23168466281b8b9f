definitions:
  - parameters:
      - {name: wins, type: long}
      - {name: trials, type: long}
    returns: double
    sql:
      trino: |
        IF(trials > 0 AND wins BETWEEN 0 AND trials, wilson_interval_lower(wins, trials, 1.96))
