definitions:
  - parameters:
      - {name: xs, type: list<double>}
    returns: double
    sql:
      spark: |
        aggregate(array_compact(xs), named_struct('total', 0D, 'n', 0),
          (acc, x) -> named_struct('total', acc.total + x, 'n', acc.n + 1), acc -> try_divide(acc.total, acc.n))
