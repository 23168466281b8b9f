package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The time to analyze and plan a query, and how it grows with the number and depth of calls. */
record PlanningBenchmark(Rig rig, Engine engine, Duration time) {
  private static final List<BenchFunction> TEN = functions("planning", 10);
  // It uses its parameter once. With two uses, the SQL written out would double at each level.
  private static final BenchFunction STEP =
      BenchFunction.of("planning", "step", "v:long,n:long", "long", "abs(%1$s * 3 - %2$s) %% 1000");

  /** Makes scalars with different bodies, each of which takes two integers. */
  static List<BenchFunction> functions(String namespace, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                BenchFunction.of(
                    namespace,
                    "f" + i,
                    "v:long,n:long",
                    "long",
                    "CASE WHEN %1$s > %2$s THEN %1$s * "
                        + (i + 2)
                        + " + %2$s ELSE %2$s - %1$s END"))
        .toList();
  }

  /** Makes a query with a column for each number below the count. */
  static String select(EngineKind engine, int count, IntFunction<String> column) {
    return IntStream.range(0, count)
        .mapToObj(i -> column.apply(i) + " AS c" + i)
        .collect(joining(", ", "SELECT ", " FROM " + Rig.smallRelation(engine)));
  }

  void run() throws IOException {
    rig.define(engine, TEN);
    rig.define(engine, List.of(STEP));
    MarkdownTable planning = Comparison.timeTable(engine.kind() + ": planning time in ms");
    Map<Form, Samples> hundred =
        measure("100 calls of 10 functions", form -> calls(form, 100), planning);
    Map<Form, Samples> thousand =
        measure("1,000 calls of 10 functions", form -> calls(form, 1000), planning);
    Map<Form, Samples> shallow =
        measure("10 calls, each nested 3 deep", form -> nested(form, 3), planning);
    Map<Form, Samples> deep =
        measure("10 calls, each nested 30 deep", form -> nested(form, 30), planning);
    planning.print();

    MarkdownTable growth = Comparison.formTable(engine.kind() + ": growth of planning time");
    growth.add(growth("From 100 calls to 1,000", hundred, thousand));
    growth.add(growth("From 3 deep to 30", shallow, deep));
    growth.print();
  }

  private Map<Form, Samples> measure(
      String title, Function<Form, String> query, MarkdownTable table) {
    return new Comparison(title, engine, STEP, query)
        .measure(sql -> Rig.planningMillis(engine.query(sql)), time, table);
  }

  private String calls(Form form, int count) {
    return select(
        engine.kind(),
        count,
        i -> TEN.get(i % TEN.size()).call(form, engine.kind(), "x", Integer.toString(i)));
  }

  private String nested(Form form, int depth) {
    return select(
        engine.kind(),
        10,
        i -> {
          String expression = "x";
          for (int level = 0; level < depth; level++) {
            expression = STEP.call(form, engine.kind(), expression, Integer.toString(i + 1));
          }
          return expression;
        });
  }

  private static List<String> growth(
      String title, Map<Form, Samples> small, Map<Form, Samples> large) {
    List<String> row = new ArrayList<>(List.of(title));
    for (Form form : Form.values()) {
      row.add(large.get(form).over(small.get(form)) + " times");
    }
    return row;
  }
}
