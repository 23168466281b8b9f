package dev.icebergudf.cli.testing.verifier;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.generator.SqlLiterals;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a call on which the engines differ as an item of {@code tests:}. */
final class SuggestedTest {
  private static final int MAX_EXPECTATION_LENGTH = 2000;

  private SuggestedTest() {}

  /**
   * Lines that say how to keep a mismatch as a test, with each item on a line of its own. Trino's
   * result is on the left.
   *
   * @param original the dialect that the other was translated from, whose result counts
   */
  static List<String> of(
      Routine routine, Mismatch mismatch, Optional<String> user, Optional<Dialect> original) {
    List<String> lines = new ArrayList<>();
    for (Dialect dialect : original.map(List::of).orElse(List.of(Dialect.values()))) {
      CallResult result = dialect == Dialect.TRINO ? mismatch.left() : mismatch.right();
      Optional<String> expected =
          result instanceof CallResult.Failure
              ? Optional.of("expect-error: true")
              : expectation(result, routine.overload().returnType())
                  .filter(text -> text.length() <= MAX_EXPECTATION_LENGTH)
                  .map(text -> "expect: " + text);
      lines.add(
          (original.isPresent()
                  ? "As a test that follows the original, in %s%s:"
                  : "As a test, if %s is right%s:")
              .formatted(
                  dialect.title(), expected.isPresent() ? "" : ", once you fill in its answer"));
      lines.add(
          "- {args: %s, %s%s}"
              .formatted(
                  yaml(mismatch.input().values(), routine.overload().signature()),
                  user.map(name -> "user: " + quoted(name) + ", ").orElse(""),
                  expected.orElse(routine.isTableFunction() ? "expect: []" : "expect: NULL")));
    }
    return lines;
  }

  private static Optional<String> expectation(CallResult result, Type type) {
    if (result instanceof CallResult.Rows table) {
      List<Type> columns = Lists.transform(((StructType) type).fields(), StructType.Field::type);
      return Optional.of(
          table.rows().stream().map(row -> yaml(row, columns)).collect(joining(", ", "[", "]")));
    }
    return result instanceof CallResult.Value scalar
        ? Optional.of(yaml(scalar.value(), type))
        : Optional.empty();
  }

  private static String yaml(List<@Nullable Object> values, List<Type> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> yaml(values.get(i), types.get(i)))
        .collect(joining(", ", "[", "]"));
  }

  private static String yaml(@Nullable Object value, Type type) {
    String inTrino = quoted(new SqlLiterals(Dialect.TRINO).write(value, type));
    String inSpark = quoted(new SqlLiterals(Dialect.SPARK).write(value, type));
    return inTrino.equals(inSpark) ? inTrino : "{trino: %s, spark: %s}".formatted(inTrino, inSpark);
  }

  private static String quoted(String sql) {
    return '"' + sql.replace("\\", "\\\\").replace("\"", "\\\"").replace("\t", "\\t") + '"';
  }
}
