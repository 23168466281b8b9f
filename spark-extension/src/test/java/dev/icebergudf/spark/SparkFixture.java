package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.FunctionDraft;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ListAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import scala.runtime.BoxedUnit;

/**
 * Gives each test a new session and a new function server, in one local Spark. The current catalog
 * holds Iceberg tables, or Parquet files when Iceberg is not on the class path. It has the
 * namespaces {@code lib} and {@code work}, which is the current one.
 */
abstract class SparkFixture {
  static final boolean HAS_ICEBERG = Boolean.getBoolean("test.iceberg");
  static final String VERSION = System.getProperty("test.spark.version");
  static final boolean IS_SPARK_3 = VERSION.startsWith("3.");
  static final String CATALOG = HAS_ICEBERG ? "lake" : "spark_catalog";
  static final String OURS = "dev.icebergudf.spark.IcebergUdfExtensions";
  static final String ICEBERGS =
      "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions";

  @TempDir Path warehouse;

  final CatalogServer server = new CatalogServer();
  SparkSession spark;

  @BeforeEach
  final void openDefaultSession() {
    openSession(HAS_ICEBERG ? List.of(ICEBERGS, OURS) : List.of(OURS));
  }

  @AfterEach
  final void stopServer() {
    server.close();
  }

  final void openSession(List<String> extensions) {
    SparkSession.Builder builder =
        local()
            .config("spark.sql.warehouse.dir", warehouse.toString())
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.ansi.enabled", true)
            .config("spark.sql.codegen.fallback", false)
            .config("spark.sql.shuffle.partitions", 1);
    extensions.forEach(name -> builder.withExtensions(extension(name)));
    spark = open(builder);
    configure("udf.uri", server.uri());
    if (HAS_ICEBERG) {
      spark.conf().set("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog");
      configure("catalog-impl", "org.apache.iceberg.inmemory.InMemoryCatalog");
    }
    run("CREATE NAMESPACE $.lib", "CREATE NAMESPACE $.work");
    run("USE $.work");
  }

  /** A new session, in the one Spark that is running. */
  static SparkSession open(SparkSession.Builder builder) {
    SparkSession.clearActiveSession();
    SparkSession.clearDefaultSession();
    return builder.getOrCreate();
  }

  static SparkSession.Builder local() {
    return SparkSession.builder()
        .master("local[1]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1");
  }

  @SuppressWarnings("unchecked")
  static scala.Function1<SparkSessionExtensions, BoxedUnit> extension(String name) {
    try {
      return Class.forName(name).asSubclass(scala.Function1.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  final void configure(String key, String value) {
    spark.conf().set("spark.sql.catalog." + CATALOG + "." + key, value);
  }

  /** Takes CODEGEN_ONLY or NO_CODEGEN. */
  final void evaluateBy(String mode) {
    spark.conf().set("spark.sql.codegen.factoryMode", mode);
    spark.conf().set("spark.sql.codegen.wholeStage", mode.equals("CODEGEN_ONLY"));
  }

  final void createStock() {
    run("CREATE TABLE $.lib.stock AS SELECT * FROM VALUES (1, 40), (2, 70) AS t(code, qty)");
  }

  final FunctionDraft function(String signature) {
    return server.define(signature).in("spark");
  }

  /** {@code $.} stands for the catalog. */
  final Dataset<Row> sql(String sql) {
    return spark.sql(sql.replace("$.", CATALOG + "."));
  }

  final void run(String... statements) {
    Stream.of(statements).forEach(this::sql);
  }

  final ListAssert<String> assertRows(String query) {
    return assertRows(sql(query));
  }

  /** Each row as its values with commas between. */
  static ListAssert<String> assertRows(Dataset<Row> result) {
    return assertThat(result.collectAsList().stream().map(row -> row.mkString(",")).toList());
  }

  final AbstractThrowableAssert<?, ? extends Throwable> assertRefused(String query) {
    return assertThatThrownBy(() -> sql(query)).isInstanceOf(AnalysisException.class);
  }

  final String plan(String query) {
    return sql("EXPLAIN " + query).first().getString(0);
  }
}
