package dev.icebergudf.cli.testing.verifier;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.cli.testing.generator.SqlLiterals;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An input on which the engines' results differ. */
record Mismatch(Input input, CallResult trino, CallResult spark) {
  private static final int MAX_EXPECTATION_LENGTH = 2000;

  /** Whether one engine fails, rather than giving another answer. */
  boolean isFailure() {
    return trino instanceof CallResult.Failure || spark instanceof CallResult.Failure;
  }

  String heading(Routine routine) {
    List<String> arguments =
        new SqlLiterals(Dialect.TRINO).arguments(input, routine.overload().signature());
    String call = routine.function() + "(" + String.join(", ", arguments) + ")";
    return isFailure()
        ? "only %s fails on %s"
            .formatted(trino instanceof CallResult.Failure ? "Trino" : "Spark", call)
        : "the engines disagree on " + call;
  }

  List<String> results() {
    return ("Trino " + describe(trino) + "\nSpark " + describe(spark)).lines().toList();
  }

  /** Says how to keep it as a test, and gives that item of {@code tests:} on a line of its own. */
  List<String> asTest(Routine routine) {
    String start = "- {args: " + yaml(input.values(), routine.overload().signature());
    Optional<String> expected =
        expectation(trino.isAnswer() ? trino : spark, routine.overload().returnType())
            .filter(text -> text.length() <= MAX_EXPECTATION_LENGTH);
    if (expected.isPresent()) {
      return List.of(
          "As a test that expects %s's answer:".formatted(trino.isAnswer() ? "Trino" : "Spark"),
          start + ", expect: " + expected.get() + "}");
    }
    return isFailure()
        ? List.of("As a test that expects the error:", start + ", expect-error: true}")
        : List.of(
            "As a test, once you fill in the answer:",
            start + (routine.isTableFunction() ? ", expect: []}" : ", expect: NULL}"));
  }

  private static String describe(CallResult result) {
    return result instanceof CallResult.Failure failure
        ? failure.message().lines().findFirst().map(line -> "failed: " + line).orElse("failed")
        : "gave " + result;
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
