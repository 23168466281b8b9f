package dev.icebergudf.cli.testing.inputs;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.cli.testing.rig.Answer;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An input on which the engines part. */
record Difference(Input input, Outcome trino, Outcome spark) {
  private static final int LONGEST_EXPECTATION = 2000;

  /** Two errors are the same, whatever their messages. */
  static Optional<Difference> of(Input input, Outcome trino, Outcome spark, Tolerance tolerance) {
    boolean same =
        (trino instanceof Outcome.Answered one && spark instanceof Outcome.Answered other)
            ? one.answer().sameAs(other.answer(), tolerance)
            : trino.getClass() == spark.getClass();
    return same ? Optional.empty() : Optional.of(new Difference(input, trino, spark));
  }

  /** Whether one engine fails, rather than giving another answer. */
  boolean isFailure() {
    return trino instanceof Outcome.Failed || spark instanceof Outcome.Failed;
  }

  String heading(Target target) {
    String call =
        target.function()
            + new SqlLiterals(Dialect.TRINO)
                .arguments(input, target.overload().signature()).stream()
                    .collect(joining(", ", "(", ")"));
    if (!isFailure()) {
      return "the engines disagree on " + call;
    }
    return "only %s fails on %s"
        .formatted(trino instanceof Outcome.Failed ? "Trino" : "Spark", call);
  }

  List<String> outcomes() {
    return ("Trino " + trino + "\nSpark " + spark).lines().toList();
  }

  /** Says how to keep it as a test, and gives that item of {@code tests:} on a line of its own. */
  List<String> asTest(Target target) {
    List<Type> types = target.overload().signature();
    String arguments = yaml(input.values(), types);
    Dialect chosen = trino instanceof Outcome.Answered ? Dialect.TRINO : Dialect.SPARK;
    Optional<String> expected =
        (chosen == Dialect.TRINO ? trino : spark) instanceof Outcome.Answered answered
            ? Optional.of(yaml(answered.answer(), target.overload().returnType()))
                .filter(text -> text.length() <= LONGEST_EXPECTATION)
            : Optional.empty();
    if (expected.isPresent()) {
      return List.of(
          "As a test that expects %s's answer:".formatted(chosen.title()),
          "- {args: %s, expect: %s}".formatted(arguments, expected.get()));
    }
    return isFailure()
        ? List.of(
            "As a test that expects the error:",
            "- {args: %s, expect-error: true}".formatted(arguments))
        : List.of(
            "As a test, once you fill in the answer:",
            "- {args: %s, expect: %s}".formatted(arguments, target.isTable() ? "[]" : "NULL"));
  }

  private static String yaml(Answer answer, Type type) {
    if (!answer.table()) {
      return yaml(answer.rows().get(0).get(0), type);
    }
    List<Type> columns = ((StructType) type).fields().stream().map(StructType.Field::type).toList();
    return answer.sorted().stream().map(row -> yaml(row, columns)).collect(joining(", ", "[", "]"));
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
