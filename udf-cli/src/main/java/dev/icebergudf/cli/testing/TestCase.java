package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.Tolerance;
import java.util.List;
import java.util.Optional;

/**
 * One test of a routine, to run in each engine.
 *
 * @param test empty for an overload that has no tests, whose body must still compile
 */
record TestCase(SourceFile source, Routine routine, Optional<FunctionTest> test) {
  static List<TestCase> of(SourceFile source, Routine routine) {
    List<FunctionTest> tests = source.testsOf(routine.overload());
    return tests.isEmpty()
        ? List.of(new TestCase(source, routine, Optional.empty()))
        : tests.stream().map(test -> new TestCase(source, routine, Optional.of(test))).toList();
  }

  /** The call as it was written, with the test's name if it has one. */
  String title() {
    if (test.isEmpty()) {
      return routine + " compiles";
    }
    String arguments =
        test.get().arguments().stream().map(TestCase::describe).collect(joining(", "));
    return "%s(%s)%s%s"
        .formatted(
            source.identifier(),
            arguments,
            user().map(name -> " as the user " + name).orElse(""),
            test.get().name().map(name -> ": " + name).orElse(""));
  }

  String place() {
    int line = test.map(FunctionTest::line).orElse(source.notesOn(routine.overload()).line());
    return source.file() + (line == 0 ? "" : ":" + line);
  }

  Optional<String> user() {
    return test.flatMap(FunctionTest::user);
  }

  Tolerance tolerance() {
    return test.map(FunctionTest::tolerance).orElse(Tolerance.NONE);
  }

  private static String describe(SourceSql sql) {
    return sql instanceof SourceSql.PerDialect each
        ? each.texts().toString()
        : ((SourceSql.Shared) sql).text();
  }
}
