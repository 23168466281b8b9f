package dev.icebergudf.bench;

import static com.google.common.base.Verify.verify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The sources that {@link WatchBenchmark} saves. */
final class WatchWorkloads {
  static final Path EXAMPLES = Path.of("examples");

  /** A change to an example's body that keeps its answers. Each number gives another plan. */
  record Edit(String file, String before, String added) {
    String text(int number) throws IOException {
      String source = Files.readString(EXAMPLES.resolve(file));
      verify(source.contains(before), "%s no longer has %s", file, before);
      return source.replace(before, added.formatted(number) + before);
    }
  }

  /** Functions that differ in a number. They have no tests. */
  record Family(String title, List<String> definitions) {
    Family(String title, String... definitions) {
      this(title, List.of(definitions));
    }

    String text(int number, boolean isCompared) {
      return """
          setup:
            - CREATE TABLE stock AS SELECT * FROM (VALUES ('a', 1), ('a', 5), ('b', 70)) AS t(code, units)
          definitions:
            - {accept: [%s], %s}
          """
          .formatted(
              isCompared ? "" : "engines-differ",
              definitions.get(number % definitions.size()).formatted(number));
    }
  }

  static final List<Edit> EDITS =
      List.of(
          new Edit("calendar/fiscal_year.yaml", "year(d) +", "day(d) * %1$s - %1$s * day(d) + "),
          new Edit("money/to_euros.yaml", "code = currency", "euros < 10%s AND "),
          new Edit("sales/top_customers.yaml", "placed >= since", "total < 1000%s AND "));

  private static final String TWO_INTEGERS =
      "parameters: [{name: a, type: int}, {name: b, type: int}], ";
  private static final String GIVES_ROWS = "returns-table: [{name: v, type: long}], ";

  static final List<Family> FAMILIES =
      List.of(
          new Family(
              "Scalars over numbers, text and dates",
              TWO_INTEGERS + "returns: long, sql: 'CAST(a AS bigint) * %s + b'",
              "parameters: [{name: s, type: string}], returns: long, sql: 'length(s) + %s'",
              "parameters: [{name: d, type: date}], returns: long, sql: 'year(d) * %s + month(d)'"),
          new Family(
              "Scalars that fail for a negative number, by `fail()`",
              TWO_INTEGERS
                  + """
                  returns: long, sql: {trino: "IF(a < 0, fail('no'), mod(b, %1$s))", \
                  spark: "IF(a < 0, raise_error('no'), mod(b, %1$s))"}"""),
          new Family(
              "Scalars that look a value up in a table",
              """
              parameters: [{name: c, type: string}], returns: long, \
              sql: 'SELECT sum(units) + %s FROM stock WHERE code = c'"""),
          new Family(
              "Table functions that filter a table",
              TWO_INTEGERS
                  + GIVES_ROWS
                  + "sql: 'SELECT units + %s AS v FROM stock WHERE units BETWEEN a AND b'"),
          new Family(
              "Table functions that fail for zero, by a division",
              TWO_INTEGERS + GIVES_ROWS + "sql: 'SELECT mod(a, b) + CAST(%s AS bigint) AS v'"),
          new Family(
              "Table functions that need a constant, for `LIMIT`",
              TWO_INTEGERS
                  + GIVES_ROWS
                  + """
                  assume: a BETWEEN 0 AND 1000, \
                  sql: 'SELECT units + %s AS v FROM stock WHERE units > b ORDER BY v LIMIT a'"""));

  private WatchWorkloads() {}
}
