package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.metadata.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One thing to try in each engine.
 *
 * @param test empty for an overload that has no tests, whose body must still compile
 */
record Check(SourceFile source, Definition overload, Optional<FunctionTest> test) {
  static List<Check> of(SourceFile source) {
    List<Check> checks = new ArrayList<>();
    for (Definition overload : source.metadata().definitions()) {
      List<FunctionTest> tests =
          source.tests().stream()
              .filter(test -> test.definitionId().equals(overload.definitionId()))
              .toList();
      if (tests.isEmpty()) {
        checks.add(new Check(source, overload, Optional.empty()));
      }
      tests.forEach(test -> checks.add(new Check(source, overload, Optional.of(test))));
    }
    return checks;
  }

  /** The call as it was written, with the test's name if it has one. */
  String title() {
    if (test.isEmpty()) {
      return "%s(%s) compiles".formatted(source.identifier(), overload.definitionId());
    }
    String arguments = test.get().arguments().stream().map(Check::describe).collect(joining(", "));
    return "%s(%s)%s"
        .formatted(
            source.identifier(), arguments, test.get().name().map(name -> ": " + name).orElse(""));
  }

  String place() {
    return source.file() + test.map(each -> ":" + each.line()).orElse("");
  }

  private static String describe(SourceSql sql) {
    return sql instanceof SourceSql.PerDialect each
        ? each.texts().toString()
        : ((SourceSql.Shared) sql).text();
  }
}
