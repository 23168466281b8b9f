package dev.icebergudf.cli.testing.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.icebergudf.cli.testing.rig.Answer;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A way to make many calls in one statement. Each row of the result starts with its input's number.
 *
 * @param guarded whether a call that fails gives NULL, as far as the engine can catch its error
 * @param constants whether each call is written out, which is slow to plan, and not made on columns
 */
record Batch(Target target, Dialect engine, boolean guarded, boolean constants) {
  static final int MOST_ROWS = 50_000;

  /** The ways to try, best first. Not every body can take a column, or stand within a guard. */
  static List<Batch> ways(Target target, Dialect engine) {
    List<Batch> ways = new ArrayList<>();
    for (boolean constants : List.of(false, true)) {
      if (!target.isTable()) {
        ways.add(new Batch(target, engine, true, constants));
      }
      ways.add(new Batch(target, engine, false, constants));
    }
    return ways;
  }

  String query(List<Input> inputs) {
    List<List<String>> arguments =
        inputs.stream().map(input -> new SqlLiterals(engine).arguments(input, types())).toList();
    return constants ? writtenOut(arguments) : onColumns(arguments);
  }

  /** One call as a test would make it, cut off where it has too many rows. */
  static String alone(Target target, Dialect engine, List<String> arguments) {
    return target.query(engine, arguments)
        + (target.isTable() ? " LIMIT " + (Outcome.MOST_ROWS + 1) : "");
  }

  /** An outcome for each input, in order, from the query's rows. */
  List<Outcome> outcomes(int count, List<List<@Nullable Object>> rows) {
    ListMultimap<Integer, List<@Nullable Object>> byInput = ArrayListMultimap.create();
    rows.forEach(
        row ->
            byInput.put(
                ((Number) requireNonNull(row.get(0))).intValue(), row.subList(1, row.size())));
    return IntStream.rangeClosed(1, count)
        .mapToObj(number -> outcome(byInput.get(number)))
        .toList();
  }

  private Outcome outcome(List<List<@Nullable Object>> rows) {
    if (!guarded) {
      return Outcome.of(rows, target.isTable());
    }
    return rows.get(0).get(0) instanceof List<?> value
        ? new Outcome.Answered(new Answer(List.of(new ArrayList<>(value)), false))
        : new Outcome.Failed("");
  }

  /** Each call has its own LIMIT, so that one with too many rows leaves the others theirs. */
  private String writtenOut(List<List<String>> arguments) {
    return IntStream.range(0, arguments.size())
        .mapToObj(
            i ->
                target.isTable()
                    ? "SELECT %s, r.* FROM (%s) r"
                        .formatted(i + 1, alone(target, engine, arguments.get(i)))
                    : "SELECT %s, %s".formatted(i + 1, value(arguments.get(i))))
        .collect(joining("\nUNION ALL "));
  }

  private String onColumns(List<List<String>> arguments) {
    List<String> columns = IntStream.range(0, types().size()).mapToObj(i -> "t.c" + i).toList();
    String inputs =
        switch (engine) {
          case TRINO -> fromArrays(arguments);
          case SPARK -> fromValues(arguments);
        };
    return target.isTable()
        ? "SELECT t.i, r.* FROM (%s) t, LATERAL (%s) r LIMIT %s"
            .formatted(inputs, target.query(engine, columns), MOST_ROWS + 1)
        : "SELECT t.i, %s FROM (%s) t".formatted(value(columns), inputs);
  }

  /** Over VALUES, Trino would plan the call again for each row. */
  private String fromArrays(List<List<String>> arguments) {
    return "SELECT i, %s FROM UNNEST(sequence(1, %s)) u(i)"
        .formatted(
            columns(
                column ->
                    arguments.stream()
                        .map(each -> cell(each, column))
                        .collect(joining(", ", "ARRAY[", "][i]"))),
            arguments.size());
  }

  /** Spark computes over VALUES at once, with no job to schedule. */
  private String fromValues(List<List<String>> arguments) {
    String rows =
        IntStream.range(0, arguments.size())
            .mapToObj(
                i -> "(%s, %s)".formatted(i + 1, list(column -> cell(arguments.get(i), column))))
            .collect(joining(", "));
    return "SELECT i, %s FROM VALUES %s AS v(i, %s)"
        .formatted(columns(column -> "v" + column), rows, list(column -> "v" + column));
  }

  private String columns(IntFunction<String> value) {
    return list(
        column -> engine.types().cast(value.apply(column), types().get(column)) + " AS c" + column);
  }

  private String list(IntFunction<String> item) {
    return IntStream.range(0, types().size()).mapToObj(item).collect(joining(", "));
  }

  /** Literals of a simple type have a common type. A cast on each would slow the planning down. */
  private String cell(List<String> arguments, int column) {
    Type type = types().get(column);
    boolean simple = type instanceof PrimitiveType || type instanceof DecimalType;
    return simple ? arguments.get(column) : engine.types().cast(arguments.get(column), type);
  }

  private String value(List<String> arguments) {
    String call = target.call(engine, arguments);
    return guarded ? Session.guarded(engine, call) : call;
  }

  private List<Type> types() {
    return target.overload().signature();
  }
}
