package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Calls whose arguments are computed. The rows are in the engine's memory, since reading files
 * would hide the cost of a call.
 */
record ArgumentWorkloads(Dialect engine) {
  private static final int WIDE = 20;

  private static final BenchFunction BAND =
      BenchFunction.of(
          "computed.band",
          "v:long",
          "long",
          "CASE WHEN %1$s < 10 THEN 0 WHEN %1$s < 100 THEN %1$s %% 7 WHEN %1$s < 500 THEN %1$s %% 11 ELSE 12 END");
  private static final BenchFunction SHARE =
      BenchFunction.of(
          "computed.share",
          "part:long,whole:long",
          "long",
          "CASE WHEN %2$s = 0 THEN %1$s ELSE %1$s * 3 - %2$s END");
  private static final BenchFunction SQUARES =
      BenchFunction.of(
          "computed.squares",
          IntStream.range(0, WIDE).mapToObj(i -> "p" + i + ":long").collect(joining(",")),
          "long",
          IntStream.rangeClosed(1, WIDE)
              .mapToObj(i -> "%" + i + "$s * %" + i + "$s")
              .collect(joining(" + ")));
  private static final BenchFunction SHORTENED =
      BenchFunction.of(
          "computed.shortened",
          "s:string",
          "string",
          "CASE WHEN length(%1$s) > 12 THEN substr(%1$s, 1, 12) WHEN %1$s LIKE 'a%%' THEN upper(%1$s) ELSE %1$s END");

  /** Makes ten million pairs of numbers below 1,000, and a million short texts. */
  static void createTables(Engine engine) {
    ArgumentWorkloads workloads = new ArgumentWorkloads(engine.dialect());
    boolean trino = engine.dialect() == Dialect.TRINO;
    String create =
        trino ? "CREATE TABLE %s AS SELECT %s FROM %s" : "CACHE TABLE %s AS SELECT %s FROM %s";
    String numbers = trino ? "TABLE(sequence(0, %d - 1)) AS t(id)" : "range(%d)";
    engine.query(
        create.formatted(
            workloads.table("pairs"),
            "id * 7919 % 997 AS a, id * 104729 % 991 AS b",
            numbers.formatted(10_000_000)));
    engine.query(
        create.formatted(
            workloads.table("labels"),
            "concat('lot ', CAST(id AS varchar(9)), ' of ', CAST(id % 97 AS varchar(9))) AS s",
            numbers.formatted(1_000_000)));
  }

  List<Workload> all() {
    return List.of(
        new Workload(
            "band-sum",
            "`sum(band(abs(a - b)))`",
            List.of(BAND),
            sum(form -> band(form, "abs(a - b)"))),
        new Workload(
            "band-filter",
            "`WHERE band(abs(a - b)) > 7`",
            List.of(BAND),
            form ->
                "SELECT count(*) FROM %s WHERE %s > 7"
                    .formatted(table("pairs"), band(form, "abs(a - b)"))),
        new Workload(
            "squares",
            "The squares of 20 arguments `abs(a - i)`",
            List.of(SQUARES),
            sum(this::squares)),
        new Workload(
            "band-nested",
            "`band(share(a, band(abs(b - 3))))`",
            List.of(BAND, SHARE),
            sum(form -> band(form, SHARE.call(form, engine, "a", band(form, "abs(b - 3)"))))),
        new Workload(
            "string",
            "`shortened(regexp_replace(s, ...))`",
            List.of(SHORTENED),
            form ->
                "SELECT sum(length(%s)) FROM %s"
                    .formatted(
                        SHORTENED.call(form, engine, "regexp_replace(s, '[0-9]+', '#')"),
                        table("labels"))));
  }

  private String band(Form form, String argument) {
    return BAND.call(form, engine, argument);
  }

  private String squares(Form form) {
    return SQUARES.call(
        form,
        engine,
        IntStream.range(0, WIDE).mapToObj(i -> "abs(a - " + i + ")").toArray(String[]::new));
  }

  private Function<Form, String> sum(Function<Form, String> term) {
    return form -> "SELECT sum(%s) FROM %s".formatted(term.apply(form), table("pairs"));
  }

  private String table(String name) {
    return engine == Dialect.TRINO ? "memory.default." + name : name;
  }
}
