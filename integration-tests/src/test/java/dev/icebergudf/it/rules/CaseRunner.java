package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gets one engine's answers for the bodies of a block, on each of its inputs, in few statements. An
 * answer is a value, a list of rows, or a {@link Result.Failure}.
 */
record CaseRunner(Dialect dialect, SourceEngine engine, TranslationCase.Block block) {
  private static final int BODIES_IN_A_STATEMENT = 25;
  private static final Result.Failure CAUGHT = new Result.Failure("an error", false);

  /** Trino's TRY does not catch {@code fail}, so a failure that it does catch stands in. */
  private static final Pattern FAIL = Pattern.compile("\\bfail\\(\\s*'[^']*'\\s*\\)");

  private static final String CATCHABLE_FAILURE = "ARRAY[NULL][2]";

  /** After an error that is caught, Spark keeps the keys of a map that it was building. */
  private static final Pattern BUILDS_MAP =
      Pattern.compile("\\b(map|map_from_\\w+|map_concat|str_to_map|transform_keys)\\(");

  /** For each expression, its answer on each input. */
  List<List<@Nullable Object>> evaluate(List<String> expressions) {
    List<Integer> all = IntStream.range(0, block.inputs().size()).boxed().toList();
    return Lists.partition(expressions, BODIES_IN_A_STATEMENT).stream()
        .flatMap(batch -> evaluate(batch, all).stream())
        .toList();
  }

  /** A statement that fails is split, first by its expressions and then by its inputs. */
  private List<List<@Nullable Object>> evaluate(List<String> expressions, List<Integer> inputs) {
    Result result = engine.run(statement(expressions, inputs, true));
    if (expressions.size() == 1 && breaksTry(result)) {
      result = engine.run(statement(expressions, inputs, false));
    }
    if (result instanceof Result.Rows rows) {
      List<List<@Nullable Object>> sorted =
          rows.rows().stream().sorted(Comparator.comparing(row -> (Long) row.getFirst())).toList();
      return IntStream.rangeClosed(1, expressions.size())
          .mapToObj(i -> sorted.stream().map(row -> unwrap(row.get(i))).toList())
          .toList();
    }
    if (expressions.size() > 1) {
      return halves(expressions).flatMap(half -> evaluate(half, inputs).stream()).toList();
    }
    if (inputs.size() == 1 || isRefusal((Result.Failure) result)) {
      return List.of(Collections.nCopies(inputs.size(), result));
    }
    return List.of(
        halves(inputs).flatMap(half -> evaluate(expressions, half).getFirst().stream()).toList());
  }

  /** Trino 483 cannot compile NULLIF or BETWEEN within TRY (trinodb/trino 30399). */
  private static boolean breaksTry(Result result) {
    return result instanceof Result.Failure failure
        && failure.message().contains("ir.Bind cannot be cast");
  }

  /** Whether the engine refused the text, which it then does on any input. */
  static boolean isRefusal(Result.Failure failure) {
    return failure.message().matches("(?s)(.*: )?line \\d+:\\d+: .*|.*SQLSTATE: 42.*");
  }

  private static @Nullable Object unwrap(@Nullable Object guarded) {
    return guarded instanceof List<?> value ? value.getFirst() : CAUGHT;
  }

  /** Each input is picked from arrays by its number, so that no engine folds the bodies. */
  private String statement(List<String> expressions, List<Integer> inputs, boolean catches) {
    boolean isTrino = dialect == Dialect.TRINO;
    List<String> columns = new ArrayList<>(List.of("input_number"));
    int stride = block.inputs().size();
    for (EdgeValues parameter : block.parameters()) {
      int count = parameter.values().size();
      stride /= count;
      columns.add(
          "element_at(%s, CAST(input_number %s %d %% %d + 1 AS int)) AS %s"
              .formatted(
                  EdgeValues.array(
                      parameter.values().stream().map(each -> parameter.sql(each, dialect)),
                      dialect),
                  isTrino ? "/" : "div",
                  stride,
                  count,
                  dialect.quote(parameter.name())));
    }
    String numbers = inputs.stream().map(String::valueOf).collect(joining(", "));
    return "SELECT input_number, %s FROM (SELECT %s FROM %s AS t(input_number)) AS f"
        .formatted(
            expressions.stream().map(each -> guard(each, catches)).collect(joining(", ")),
            String.join(", ", columns),
            (isTrino ? "UNNEST(ARRAY[%s])" : "VALUES %s").formatted(numbers));
  }

  private String guard(String expression, boolean catches) {
    if (!catches || (dialect == Dialect.SPARK && BUILDS_MAP.matcher(expression).find())) {
      return EdgeValues.array(Stream.of(expression + "\n"), dialect);
    }
    String catchable =
        dialect == Dialect.TRINO
            ? FAIL.matcher(expression).replaceAll(CATCHABLE_FAILURE)
            : expression;
    return EngineConfig.tryExpression(
        dialect, EdgeValues.array(Stream.of(catchable + "\n"), dialect));
  }

  /** The rows of a published function on each input. A scalar has one row. */
  List<@Nullable Object> call(FunctionIdentifier function, boolean isTable) {
    String name = Sandbox.function(dialect, function.namespace(), function.name());
    List<String> calls =
        block.inputs().stream()
            .map(
                input ->
                    Streams.zip(
                            block.parameters().stream(),
                            input.stream(),
                            (parameter, value) -> parameter.sql(value, dialect))
                        .collect(joining(", ", name + "(", ")")))
            .map(call -> isTable ? "* FROM TABLE(" + call + ")" : call)
            .toList();
    return call(calls);
  }

  private List<@Nullable Object> call(List<String> selectLists) {
    Result result =
        engine.run(
            IntStream.range(0, selectLists.size())
                .mapToObj(i -> "SELECT " + i + ", " + selectLists.get(i))
                .collect(joining(" UNION ALL ")));
    if (result instanceof Result.Rows rows) {
      return IntStream.range(0, selectLists.size())
          .<@Nullable Object>mapToObj(
              i ->
                  rows.rows().stream()
                      .filter(row -> Long.valueOf(i).equals(row.getFirst()))
                      .map(row -> row.subList(1, row.size()))
                      .toList())
          .toList();
    }
    return selectLists.size() == 1
        ? List.of(result)
        : halves(selectLists).flatMap(half -> call(half).stream()).toList();
  }

  private static <T> Stream<List<T>> halves(List<T> items) {
    return Lists.partition(items, (items.size() + 1) / 2).stream();
  }
}
