definitions:
  - parameters:
      - {name: age, type: int}
    returns: string
    sql:
      spark: |
        CASE WHEN age < 0 THEN raise_error('An age cannot be negative') WHEN age >= 80 THEN '80+'
        ELSE concat(floor(age / 10) * 10, '-', floor(age / 10) * 10 + 9) END
