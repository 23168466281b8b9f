definitions:
  - parameters:
      - {name: total, type: bigint}
      - {name: parts, type: int, default: 3}
    returns: double
    deterministic: true
    # Spark divides exactly, and Trino drops the fraction.
    tolerance: 1
    assume: total BETWEEN -1000000 AND 1000000 AND parts >= 0
    sql: total / parts
    tests:
      - {args: [10], expect: 3.3, tolerance: 15%}
      - {args: [10, 0], expect-error: by ZERO}
