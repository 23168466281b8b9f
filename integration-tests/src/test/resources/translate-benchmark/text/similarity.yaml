definitions:
  - parameters:
      - {name: a, type: string}
      - {name: b, type: string}
    returns: double
    sql:
      spark: |
        1 - levenshtein(a, b) / greatest(length(a), length(b), 1)
