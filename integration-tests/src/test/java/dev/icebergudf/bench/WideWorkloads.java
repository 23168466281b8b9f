package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Many calls on each row, which written out make a method too long for the JVM to compile. */
record WideWorkloads(Dialect engine, Visits visits) {
  private static final int BRANCHES = 10;

  static final BenchFunction TIER =
      BenchFunction.of(
          "wide.tier",
          "amount:double,rate:double",
          "double",
          IntStream.range(1, BRANCHES)
              .mapToObj(
                  i ->
                      "WHEN %%1$s < %d AND %%2$s > %d THEN %%1$s * %d + %%2$s "
                          .formatted(i * 100, i * 40, i + 1))
              .collect(joining("", "CASE ", "ELSE %1$s - %2$s END")));

  List<Workload> all() {
    List<Workload> all = new ArrayList<>();
    for (int calls : List.of(1, 6, 24, 100)) {
      all.add(
          workload(
              "sum-" + calls,
              calls == 1 ? "1 call" : calls + " calls in one expression",
              form -> calls(form, calls).collect(joining(" + ", "sum(", ")"))));
      if (calls > 1) {
        all.add(
            workload(
                "columns-" + calls,
                calls + " calls as columns",
                form -> calls(form, calls).collect(joining("), sum(", "sum(", ")"))));
      }
    }
    return all;
  }

  private Workload workload(String id, String title, Function<Form, String> columns) {
    return new Workload(
        id,
        visits.title(title),
        List.of(TIER),
        form -> "SELECT %s FROM %s".formatted(columns.apply(form), visits.table()));
  }

  private Stream<String> calls(Form form, int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> TIER.call(form, engine, "(x + " + i + ")", "y"));
  }
}
