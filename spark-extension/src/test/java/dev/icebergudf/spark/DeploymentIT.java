package dev.icebergudf.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import dev.icebergudf.testing.CatalogServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A Spark whose executor is another process, which gets the jar as from --jars, and a Connect
 * client.
 */
@Tag("slow")
class DeploymentIT {
  private static final boolean HAS_CONNECT = System.getProperty("test.connect.jar") != null;
  private static final String QUERY =
      "SELECT lib.twice(hex(id + 10)), lib.whole(id + 0.5d), n FROM range(2), TABLE(lib.next(id))";

  private static CatalogServer server;
  private static SparkSession spark;
  private static int connectPort;

  @BeforeAll
  static void start() throws IOException {
    server = new CatalogServer();
    server.define("lib.twice(s:string) string").is("s || s");
    server.define("lib.whole(v:double) long").is("v");
    server.define("lib.next(n:long) table<n:long>").is("SELECT n + 1");
    server.define("lib.word(s:string) string").is("regexp_extract(s, '[a-z]+', 0)");
    server.define("lib.step(n:long,m:long) long").is("IF(n > m, n * 2 - m, m * 3 + n) + n % 7");
    installSpark();
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      connectPort = free.getLocalPort();
    }
    SparkFixture.local().getOrCreate().stop(); // A JVM has one Spark at a time.
    spark =
        SparkFixture.open(
            SparkFixture.local()
                .master("local-cluster[1, 1, 512]")
                .config("spark.executor.memory", "512m")
                .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
                .config("spark.jars", System.getProperty("spark.jar"))
                .config(
                    "spark.plugins",
                    HAS_CONNECT ? "org.apache.spark.sql.connect.SparkConnectPlugin" : "")
                .config("spark.connect.grpc.binding.address", "127.0.0.1")
                .config("spark.connect.grpc.binding.port", connectPort)
                .config("spark.sql.extensions", SparkFixture.OURS)
                .config("spark.sql.catalog.spark_catalog.udf.uri", server.uri()));
  }

  /** Makes a Spark home of this JVM's libraries, without ours. */
  private static void installSpark() throws IOException {
    Path home = Path.of(System.getenv("SPARK_HOME"));
    Path jars = Files.createDirectories(home.resolve("jars"));
    for (File stale : jars.toFile().listFiles()) {
      Files.delete(stale.toPath());
    }
    int count = 0;
    for (String entry :
        Splitter.on(File.pathSeparatorChar)
            .omitEmptyStrings()
            .split(System.getProperty("java.class.path"))) {
      if (entry.endsWith(".jar") && !entry.equals(System.getProperty("spark.jar"))) {
        Files.createSymbolicLink(jars.resolve(count++ + ".jar"), Path.of(entry));
      }
    }
  }

  @AfterAll
  static void stop() {
    spark.stop();
    server.close();
  }

  @Test
  void anExecutorRunsOurExpressions() {
    assertThat(spark.sparkContext().isLocal()).isFalse();
    for (String mode : new String[] {"CODEGEN_ONLY", "NO_CODEGEN"}) {
      spark.conf().set("spark.sql.codegen.factoryMode", mode);
      spark.conf().set("spark.sql.codegen.wholeStage", mode.equals("CODEGEN_ONLY"));
      SparkFixture.assertRows(spark.sql(QUERY)).containsExactlyInAnyOrder("AA,1,1", "BB,2,2");
    }
  }

  @Test
  void anExecutorRunsMemoizedAndOutlinedCalls() {
    String steps =
        IntStream.range(0, 40).mapToObj(i -> "lib.step(id, " + i + ")").collect(joining(" + "));
    String query = "SELECT lib.word(concat('x', id % 2)), " + steps + " FROM range(4)";
    for (String mode : new String[] {"CODEGEN_ONLY", "NO_CODEGEN"}) {
      spark.conf().set("spark.sql.codegen.factoryMode", mode);
      spark.conf().set("spark.sql.codegen.wholeStage", mode.equals("CODEGEN_ONLY"));
      assertThat(spark.sql("EXPLAIN " + query).first().getString(0))
          .contains("memoized(", "outlined(");
      SparkFixture.assertRows(spark.sql(query))
          .containsExactly("x,2340", "x,2421", "x,2500", "x,2577");
    }
  }

  @Test
  @Timeout(60)
  void aConnectClientGetsRowsAndRefusals() throws ReflectiveOperationException {
    assumeTrue(HAS_CONNECT, "It needs -Dtest.connect.jar");
    SparkSession client = connect();
    try {
      assertThat(client.getClass().getName()).contains("connect");
      SparkFixture.assertRows(client.sql(QUERY)).containsExactlyInAnyOrder("AA,1,1", "BB,2,2");
      SparkFixture.assertRows(client.range(1).selectExpr("lib.whole(id + 1.5d)"))
          .containsExactly("2");
      assertThatThrownBy(() -> client.sql("SELECT lib.twice(1, 2)").collectAsList())
          .hasMessageContainingAll("FAILED_FUNCTION_CALL", "lib.twice(s string)")
          .isInstanceOfSatisfying(
              AnalysisException.class, error -> assertThat(error.getSqlState()).isNotNull());
    } finally {
      client.stop();
    }
  }

  /** By reflection, since these classes are not there when the tests are compiled. */
  private static SparkSession connect() throws ReflectiveOperationException {
    Class<?> clientType = Class.forName("org.apache.spark.sql.connect.client.SparkConnectClient");
    Object clients = clientType.getMethod("builder").invoke(null);
    clients
        .getClass()
        .getMethod("connectionString", String.class)
        .invoke(clients, "sc://127.0.0.1:" + connectPort);
    Object client = clients.getClass().getMethod("build").invoke(clients);
    Object sessions =
        Class.forName("org.apache.spark.sql.connect.SparkSession")
            .getMethod("builder")
            .invoke(null);
    sessions.getClass().getMethod("client", clientType).invoke(sessions, client);
    return (SparkSession) sessions.getClass().getMethod("create").invoke(sessions);
  }
}
