definitions:
  - parameters:
      - {name: opened, type: timestamp}
      - {name: closed, type: timestamp}
      - {name: hours, type: int}
    returns: boolean
    sql:
      spark: |
        timestampdiff(MINUTE, opened, nvl(closed, opened + INTERVAL 30 DAYS)) > hours * 60
