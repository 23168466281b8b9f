package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Queries with many calls, or deep ones, over next to no rows. */
record PlanningWorkloads(Dialect engine) {
  private static final List<BenchFunction> TEN = functions("planning", 10);
  // It uses its parameter once. With two uses, the SQL written out would double at each level.
  private static final BenchFunction STEP =
      BenchFunction.of("planning.step", "v:long,n:long", "long", "abs(%1$s * 3 - %2$s) %% 1000");
  private static final BenchFunction TINY =
      BenchFunction.of("planning.tiny", "x:long,y:long", "long", "%1$s * 2 + %2$s");

  /** Makes scalars with different bodies, each of which takes two integers. */
  static List<BenchFunction> functions(String namespace, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                BenchFunction.of(
                    namespace + ".f" + i,
                    "v:long,n:long",
                    "long",
                    "CASE WHEN %1$s > %2$s THEN %1$s * "
                        + (i + 2)
                        + " + %2$s ELSE %2$s - %1$s END"))
        .toList();
  }

  /** Makes a query with a column for each number below the count. */
  static String select(Dialect engine, int count, IntFunction<String> column) {
    return IntStream.range(0, count)
        .mapToObj(i -> column.apply(i) + " AS c" + i)
        .collect(joining(", ", "SELECT ", " FROM " + Rig.smallRelation(engine)));
  }

  List<Workload> all() {
    return List.of(
        new Workload("plan-100", "100 calls of 10 functions", TEN, form -> calls(form, TEN, 100)),
        new Workload(
            "plan-tiny",
            "100 calls of `x * 2 + y`",
            List.of(TINY),
            form -> calls(form, List.of(TINY), 100)),
        new Workload(
            "plan-1000", "1,000 calls of 10 functions", TEN, form -> calls(form, TEN, 1000)),
        new Workload(
            "plan-shallow", "10 calls, each nested 3 deep", List.of(STEP), form -> nested(form, 3)),
        new Workload(
            "plan-deep", "10 calls, each nested 30 deep", List.of(STEP), form -> nested(form, 30)));
  }

  private String calls(Form form, List<BenchFunction> functions, int count) {
    return select(
        engine,
        count,
        i -> functions.get(i % functions.size()).call(form, engine, "x", Integer.toString(i)));
  }

  private String nested(Form form, int depth) {
    return select(
        engine,
        10,
        i -> {
          String expression = "x";
          for (int level = 0; level < depth; level++) {
            expression = STEP.call(form, engine, expression, Integer.toString(i + 1));
          }
          return expression;
        });
  }
}
