definitions:
  - parameters:
      - {name: tenant, type: string}
    returns: int
    sql:
      spark: |
        pmod(hash(tenant), 16)
