package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Calls that grow as they are written out get an answer or a refusal, at every size. */
@ExtendWith(Cluster.Shared.class)
class BudgetIT {
  private final CatalogServer functions;
  private final Client admin;

  BudgetIT(Cluster cluster) {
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
