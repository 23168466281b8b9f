package dev.icebergudf.spark;

import static dev.icebergudf.testing.CatalogServer.LOAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Calls that would never finish expanding are refused, or can be cancelled. */
class BudgetIT extends SparkFixture {
  private static final String TWO_TABLES =
      "SELECT v FROM f%1$d(x) UNION ALL SELECT v FROM f%1$d(x + 1)";

  @Test
  void tableFunctionsThatDouble() {
    defineChain("table<v:long>", 20, "SELECT x", TWO_TABLES);

    assertRefusedBriefly("SELECT * FROM lib.f20(1)", "lib.f20", "more than 2,000 bodies");
    assertRows("SELECT sum(v) FROM lib.f3(1)").containsExactly("20");
  }

  @Test
  void aCallThatMustBeTooLargeIsRefusedBeforeItsBodiesAreAnalyzed() {
    defineChain(
        "long", 20, "SELECT count(*) FROM range(3) WHERE id = x", "f%1$d(x) + lib.f%1$d(x)");
    function("lib.never() long").is("SELECT count(*) FROM no_such_table");
    function("lib.late(x:long) long").is("f8(x) + never() + f20(x)");

    assertRefusedBriefly("SELECT lib.late(id) FROM range(1)", "lib.late", "more than 2,000 bodies");
  }

  @Test
  void scalarsThatDoubleSideBySide() {
    defineChain("long", 31, "x", "f%1$d(x) + f%1$d(x + 1)");

    assertRefusedBriefly("SELECT lib.f31(1)", "lib.f31", "more than 100,000 nodes");
  }

  @Test
  void scalarsThatDoubleOneInsideTheOther() {
    defineChain("long", 17, "x + 1", "f%1$d(f%1$d(x))");

    assertRefusedBriefly("SELECT lib.f17(id) FROM range(1)", "lib.f17", "nested too deeply");
    assertRefusedBriefly("SELECT lib.f11(id) FROM range(1)", "lib.f11", "nested too deeply");
    assertRows("SELECT lib.f5(id) FROM range(1)").containsExactly("32");
  }

  @Test
  void aLargeBodyCountsOnceAlongAChain() {
    defineChain("long", 40, "size(array(" + "x, ".repeat(2_999) + "x))", "f%d(x)");

    assertRows("SELECT lib.f40(id) FROM range(1)").containsExactly("3000");
  }

  @Test
  void anInterruptedAnalysisStops() throws Exception {
    defineChain("table<v:long>", 9, "SELECT x", TWO_TABLES);
    CompletableFuture<Throwable> failure = new CompletableFuture<>();
    Thread analysis =
        new Thread(() -> failure.complete(catchThrowable(() -> sql("SELECT * FROM lib.f9(1)"))));
    analysis.start();
    while (server.requests(LOAD).size() < 10 || !isAnalyzingBodies(analysis)) {
      assertThat(failure).isNotDone();
      Thread.sleep(5);
    }

    analysis.interrupt();

    assertThat(failure.get(1, TimeUnit.MINUTES)).isInstanceOf(InterruptedException.class);
  }

  /** As opposed to waiting for the last function to load. */
  private static boolean isAnalyzingBodies(Thread thread) {
    return thread.getState() == Thread.State.RUNNABLE
        && Stream.of(thread.getStackTrace())
            .noneMatch(frame -> frame.getClassName().endsWith("FunctionLookup"));
  }

  /** The body of each level above the lowest is a format that takes the number of the one below. */
  private void defineChain(String result, int levels, String lowest, String body) {
    for (int n = 0; n <= levels; n++) {
      function("lib.f%d(x:long) %s".formatted(n, result))
          .is(n == 0 ? lowest : body.formatted(n - 1));
    }
  }

  private void assertRefusedBriefly(String query, String function, String why) {
    assertRefused(query).message().contains(function, why).hasSizeLessThan(200);
  }
}
