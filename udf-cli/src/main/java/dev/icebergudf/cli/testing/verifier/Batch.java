package dev.icebergudf.cli.testing.verifier;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.Calls;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.cli.testing.generator.SqlLiterals;
import dev.icebergudf.sandbox.EngineConfig;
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
 * A form of statement that makes many calls. Each row of its result starts with its input's number.
 *
 * @param guarded whether a call that fails gives NULL, as far as the engine can catch its error
 * @param constants whether each call is written out, which is slow to plan, and not made on columns
 */
record Batch(Routine routine, Dialect dialect, boolean guarded, boolean constants) {
  static final int MAX_ROWS = 50_000;
  private static final int MAX_ROWS_OF_CALL = 10_000;

  /** The forms to try, best first. Not every body can take a column, or stand within a guard. */
  static List<Batch> forms(Routine routine, Dialect dialect) {
    List<Batch> forms = new ArrayList<>();
    for (boolean constants : List.of(false, true)) {
      if (!routine.isTableFunction()) {
        forms.add(new Batch(routine, dialect, true, constants));
      }
      forms.add(new Batch(routine, dialect, false, constants));
    }
    return forms;
  }

  String query(List<Input> inputs) {
    return constants
        ? IntStream.range(0, inputs.size())
            .mapToObj(i -> writtenOut(i + 1, inputs.get(i)))
            .collect(joining("\nUNION ALL "))
        : onColumns(inputs.stream().map(this::arguments).toList());
  }

  /** One call as a test would make it, cut off where it has too many rows. */
  String query(Input input) {
    return Calls.query(routine, dialect, arguments(input))
        + (routine.isTableFunction() ? " LIMIT " + (MAX_ROWS_OF_CALL + 1) : "");
  }

  /** Takes the rows of one call. */
  CallResult result(List<List<@Nullable Object>> rows) {
    return rows.size() > MAX_ROWS_OF_CALL
        ? new CallResult.TooManyRows(MAX_ROWS_OF_CALL)
        : CallResult.of(routine, rows);
  }

  /** Takes the rows of a batch, and gives a result for each of its inputs, in order. */
  List<CallResult> results(int count, List<List<@Nullable Object>> rows) {
    ListMultimap<Integer, List<@Nullable Object>> byInput = ArrayListMultimap.create();
    rows.forEach(
        row ->
            byInput.put(
                ((Number) requireNonNull(row.get(0))).intValue(), row.subList(1, row.size())));
    return IntStream.rangeClosed(1, count)
        .mapToObj(byInput::get)
        .map(guarded ? Batch::unwrap : this::result)
        .toList();
  }

  /** A guarded call gives a list of its one value, so that a NULL is told from an error. */
  private static CallResult unwrap(List<List<@Nullable Object>> rows) {
    return rows.get(0).get(0) instanceof List<?> value
        ? new CallResult.Value(value.get(0))
        : new CallResult.Failure("");
  }

  private List<String> arguments(Input input) {
    return new SqlLiterals(dialect).arguments(input, types());
  }

  /** Each call has its own LIMIT, so that one with too many rows leaves the others theirs. */
  private String writtenOut(int number, Input input) {
    return routine.isTableFunction()
        ? "SELECT %s, r.* FROM (%s) r".formatted(number, query(input))
        : "SELECT %s, %s".formatted(number, value(arguments(input)));
  }

  private String onColumns(List<List<String>> arguments) {
    List<String> columns = IntStream.range(0, types().size()).mapToObj(i -> "t.c" + i).toList();
    String inputs =
        switch (dialect) {
          case TRINO -> fromArrays(arguments);
          case SPARK -> fromValues(arguments);
        };
    return routine.isTableFunction()
        ? "SELECT t.i, r.* FROM (%s) t, LATERAL (%s) r LIMIT %s"
            .formatted(inputs, Calls.query(routine, dialect, columns), MAX_ROWS + 1)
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
        column ->
            dialect.types().cast(value.apply(column), types().get(column)) + " AS c" + column);
  }

  private String list(IntFunction<String> item) {
    return IntStream.range(0, types().size()).mapToObj(item).collect(joining(", "));
  }

  /** Literals of a simple type have a common type. A cast on each would slow the planning down. */
  private String cell(List<String> arguments, int column) {
    Type type = types().get(column);
    boolean simple = type instanceof PrimitiveType || type instanceof DecimalType;
    return simple ? arguments.get(column) : dialect.types().cast(arguments.get(column), type);
  }

  private String value(List<String> arguments) {
    String call = Calls.call(routine, dialect, arguments);
    String list = dialect == Dialect.TRINO ? "ARRAY[" + call + "]" : "array(" + call + ")";
    return guarded ? EngineConfig.tryExpression(dialect, list) : call;
  }

  private List<Type> types() {
    return routine.overload().signature();
  }
}
