definitions:
  - parameters:
      - {name: principal, type: "decimal(12,2)"}
      - {name: yearly_rate, type: double}
      - {name: months, type: int}
    returns: decimal(18,2)
    sql:
      spark: |
        CASE WHEN yearly_rate = 0 THEN principal / months
        ELSE principal * (yearly_rate / 12) / (1 - power(1 + yearly_rate / 12, -months)) END
