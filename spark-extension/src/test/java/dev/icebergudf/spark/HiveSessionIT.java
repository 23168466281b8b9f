package dev.icebergudf.spark;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Hive support brings another analyzer. Each call here is the first thing that its session does.
 */
class HiveSessionIT extends SparkFixture {
  private SparkSession hive;

  @BeforeEach
  void openHiveSession() {
    function("lib.next(n:long) long").is("n + 1");
    hive =
        open(
            local()
                .enableHiveSupport()
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .config("spark.sql.catalog.spark_catalog.udf.uri", server.uri())
                .withExtensions(extension(OURS)));
    assertThat(hive.sessionState().analyzer().getClass().getName()).contains("Hive");
  }

  @Test
  void inSql() {
    assertRows(hive.sql("SELECT lib.next(id) FROM range(1)")).containsExactly("1");
  }

  @Test
  void inAnExpression() {
    assertRows(hive.range(1).selectExpr("lib.next(id)")).containsExactly("1");
  }

  @Test
  void byName() {
    assertRows(hive.range(1).select(call_function("lib.next", col("id")))).containsExactly("1");
  }
}
