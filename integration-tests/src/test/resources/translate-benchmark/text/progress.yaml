definitions:
  - parameters:
      - {name: done, type: int}
      - {name: total, type: int}
    returns: string
    sql:
      trino: |
        format('%d of %d (%.1f%%)', done, total, 100e0 * done / nullif(total, 0))
