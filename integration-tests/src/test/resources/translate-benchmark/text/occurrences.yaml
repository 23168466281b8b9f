definitions:
  - parameters:
      - {name: haystack, type: string}
      - {name: needle, type: string}
    returns: int
    sql:
      spark: |
        (length(haystack) - length(replace(haystack, needle, ''))) DIV nullif(length(needle), 0)
