package dev.icebergudf.it.trino;

import static io.trino.testing.assertions.Assert.assertEventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Calls that grow as they are written out get an answer or a refusal, at every size. */
@ExtendWith(Cluster.Shared.class)
class BudgetIT {
  private final Cluster cluster;
  private final CatalogServer functions;
  private final Client admin;

  BudgetIT(Cluster cluster) {
    this.cluster = cluster;
    functions = cluster.functions();
    admin = cluster.as("admin");
  }

  @Test
  void scalarsThatDoubleInDepthRunUpToTheBudget() {
    define("(x:long) long", "deep", 17, "x + 1", "deep%1$d(deep%1$d(x))");

    for (int level : List.of(6, 7, 9, 12, 14)) {
      assertThat(admin.row("SELECT grow.deep%d(pen) FROM animals WHERE pen = 2".formatted(level)))
          .isEqualTo("[" + (2 + (1 << level)) + "]");
    }
    assertTooLarge("SELECT grow.deep17(pen) FROM animals", "deep17");
  }

  @Test
  void anArgumentThatDoublesIsCounted() {
    define("(x:long) table<v:long>", "wide", 40, "SELECT x", "SELECT * FROM TABLE(wide%d(x + x))");

    assertThat(admin.row("SELECT * FROM TABLE(grow.wide40(1))")).isEqualTo("[" + (1L << 40) + "]");
    assertTooLarge("SELECT v FROM animals, TABLE(grow.wide40(pen))", "wide40");
    assertTooLarge("SELECT * FROM TABLE(grow.wide40((SELECT 1)))", "wide40");
  }

  @Test
  void aWithQueryThatIsPlannedTwiceIsCountedTwice() {
    define(
        "() table<v:long>",
        "twice",
        30,
        "SELECT 1",
        "WITH t AS (SELECT * FROM TABLE(twice%d())) TABLE t UNION ALL TABLE t");

    assertThat(admin.row("SELECT count(*) FROM TABLE(grow.twice3())")).isEqualTo("[8]");
    assertTooLarge("SELECT count(*) FROM TABLE(grow.twice30())", "twice30");
  }

  @Test
  void aCallThatMustBeTooLargeIsRefusedBeforeItsBodiesAreAnalyzed() {
    functions.define("grow.never() long").is("SELECT count(*) FROM no_such_table");
    define("() long", "far", 20, "SELECT count(*) FROM zoo.animals", "far%1$d() + grow.far%1$d()");
    functions.define("grow.broken_late() long").is("far8() + never() + far20()");

    assertTooLarge("SELECT grow.broken_late()", "broken_late");
  }

  @Test
  void aCancelledQueryEntersNoMoreBodies() {
    define("() table<v:long>", "slow", 3, "SELECT 1", "SELECT * FROM TABLE(slow%d())");
    functions.on(
        ".*/functions/slow2",
        exchange -> {
          cluster.runner().getCoordinator().getDispatchManager().getQueries().stream()
              .filter(query -> !query.getState().isDone() && query.getQuery().contains("slow3"))
              .forEach(
                  query ->
                      cluster
                          .runner()
                          .getCoordinator()
                          .getDispatchManager()
                          .cancelQuery(query.getQueryId()));
          functions.serve(exchange);
        });
    try {
      List<String> loads =
          functions.requestsDuring(
              () -> {
                assertThat(admin.failure("SELECT * FROM TABLE(grow.slow3())"))
                    .startsWith("USER_CANCELED");
                assertEventually(
                    () ->
                        assertThat(Thread.getAllStackTraces().values().stream().flatMap(Stream::of))
                            .noneMatch(
                                frame -> frame.getClassName().endsWith("TableCallAnalyzer")));
              });

      assertThat(loads.toString()).contains("slow2").doesNotContain("slow0");
    } finally {
      functions.behave();
    }
  }

  private void define(String signature, String name, int levels, String lowest, String body) {
    for (int level = 0; level <= levels; level++) {
      functions
          .define("grow." + name + level + signature)
          .is(level == 0 ? lowest : body.formatted(level - 1));
    }
  }

  private void assertTooLarge(String sql, String function) {
    assertThat(admin.failure(sql))
        .startsWith("ICEBERG_UDF_TOO_LARGE")
        .contains("Cannot call udf.grow." + function + "(")
        .hasSizeLessThan(1_000);
  }
}
