package dev.icebergudf.cli.site;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A test, as a reader sees it in one dialect or in all.
 *
 * @param dialect nothing if it is the same in every dialect of its overload
 */
record Example(FunctionTest test, Optional<Dialect> dialect, String call, Answer answer) {
  /** What the call gives. */
  sealed interface Answer {}

  record Value(String sql) implements Answer {}

  record Rows(List<List<String>> rows) implements Answer {}

  record Failure(Optional<String> message) implements Answer {}

  /** One example, or one for each dialect if they spell the test differently. */
  static List<Example> of(Routine routine, FunctionTest test) {
    List<Dialect> dialects =
        Stream.of(Dialect.values()).filter(each -> routine.sql(each).isPresent()).toList();
    List<Example> each =
        dialects.stream()
            .filter(dialect -> isWrittenFor(test, dialect.toString()))
            .map(dialect -> in(routine, test, dialect))
            .toList();
    boolean isShared =
        each.size() == dialects.size()
            && each.stream().map(Example::forAnyDialect).distinct().count() == 1;
    return isShared ? List.of(each.get(0).forAnyDialect()) : each;
  }

  private static boolean isWrittenFor(FunctionTest test, String dialect) {
    return test.expressions().stream().allMatch(sql -> sql.in(dialect).isPresent());
  }

  private static Example in(Routine routine, FunctionTest test, Dialect dialect) {
    String name = dialect.toString();
    String arguments = String.join(", ", SourceSql.allIn(name, test.arguments()));
    return new Example(
        test,
        Optional.of(dialect),
        routine.function() + "(" + arguments + ")",
        answer(test.expected(), name));
  }

  private static Answer answer(FunctionTest.Expectation expected, String dialect) {
    if (expected instanceof FunctionTest.Rows table) {
      return new Rows(table.rows().stream().map(row -> SourceSql.allIn(dialect, row)).toList());
    }
    if (expected instanceof FunctionTest.Failure failure) {
      return new Failure(failure.message().flatMap(message -> message.in(dialect)));
    }
    return new Value(SourceSql.allIn(dialect, expected.cells()).get(0));
  }

  private Example forAnyDialect() {
    return new Example(test, Optional.empty(), call, answer);
  }
}
