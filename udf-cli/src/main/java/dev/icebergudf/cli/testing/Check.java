package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.cli.testing.rig.Target;
import java.util.List;
import java.util.Optional;

/**
 * One thing to try in each engine.
 *
 * @param test empty for an overload that has no tests, whose body must still compile
 */
record Check(SourceFile source, Target target, Optional<FunctionTest> test) {
  static List<Check> of(SourceFile source, Target target) {
    List<FunctionTest> tests = source.testsOf(target.overload());
    return tests.isEmpty()
        ? List.of(new Check(source, target, Optional.empty()))
        : tests.stream().map(test -> new Check(source, target, Optional.of(test))).toList();
  }

  /** The call as it was written, with the test's name if it has one. */
  String title() {
    if (test.isEmpty()) {
      return target + " compiles";
    }
    String arguments = test.get().arguments().stream().map(Check::describe).collect(joining(", "));
    return "%s(%s)%s"
        .formatted(
            source.identifier(), arguments, test.get().name().map(name -> ": " + name).orElse(""));
  }

  String place() {
    int line = test.map(FunctionTest::line).orElse(source.notesOn(target.overload()).line());
    return source.file() + (line == 0 ? "" : ":" + line);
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
