package dev.icebergudf.spark;

import static dev.icebergudf.testing.CatalogServer.ANY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.icebergudf.testing.CatalogServer;
import java.io.StringWriter;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.Test;

/** Where functions come from, what is asked of that server, and what its failures look like. */
class CatalogsIT extends SparkFixture {
  @Test
  void aRestCatalogsAddressAndCredentialsAreReused() {
    assumeTrue(HAS_ICEBERG);
    function("lib.one() int").is("1");
    addRestCatalog(server.uri());

    assertRows("SELECT rest.lib.one()").containsExactly("1");
    assertThat(server.requests(ANY))
        .extracting(request -> request.header("Authorization"))
        .containsOnly("Bearer for-tables");
  }

  @Test
  void anotherServerGetsOnlyItsOwnCredentials() {
    assumeTrue(HAS_ICEBERG);
    function("lib.one() int").is("1");
    try (CatalogServer tables = new CatalogServer()) {
      addRestCatalog(tables.uri());
      spark.conf().set("spark.sql.catalog.rest.udf.uri", server.uri());
      assertRows("SELECT rest.lib.one()").containsExactly("1");
      assertThat(server.requests(ANY))
          .extracting(request -> request.header("Authorization"))
          .containsOnlyNulls();

      server.forgetRequests();
      spark.conf().set("spark.sql.catalog.rest.udf.token", "for-functions");
      assertRows("SELECT rest.lib.one()").containsExactly("1");
      assertThat(server.requests(ANY))
          .extracting(request -> request.header("Authorization"))
          .containsOnly("Bearer for-functions");
    }
  }

  private void addRestCatalog(String uri) {
    spark.conf().set("spark.sql.catalog.rest", "org.apache.iceberg.spark.SparkCatalog");
    spark.conf().set("spark.sql.catalog.rest.type", "rest");
    spark.conf().set("spark.sql.catalog.rest.uri", uri);
    spark.conf().set("spark.sql.catalog.rest.token", "for-tables");
  }

  @Test
  void theSessionCatalogHasFunctionsInNestedNamespaces() {
    spark.conf().set("spark.sql.catalog.spark_catalog.udf.uri", server.uri());
    function("fin.eu.rate() int").is("19");
    function("fin.eu.rates() table<n:int>").is("SELECT rate() + fin.eu.RATE()");

    assertRows("SELECT n FROM spark_catalog.fin.eu.rates()").containsExactly("38");
  }

  @Test
  void aColdQueryLoadsEachFunctionOnceAndAWarmOneNone() {
    function("lib.one() int").is("1");
    function("lib.two() int").is("one() + one()");
    String query = "SELECT lib.one(), lib.two(), (SELECT lib.two())";

    assertRows(query).containsExactly("1,2,2");
    assertRows(query).containsExactly("1,2,2");
    assertThat(server.requests(ANY))
        .filteredOn(request -> request.path().contains("/functions"))
        .hasSize(2);
  }

  @Test
  void withNoCacheAQueryStillLoadsEachFunctionOnce() {
    configure("udf.cache-ttl", "0s");
    function("lib.one() int").is("1");
    run("CREATE TEMP VIEW v AS SELECT lib.one() AS n");
    server.forgetRequests();

    assertRows("SELECT lib.one(), (SELECT lib.one()), n FROM v").containsExactly("1,1,1");
    assertThat(server.requests(ANY))
        .filteredOn(request -> request.path().contains("/functions"))
        .hasSize(1);
  }

  @Test
  void bystandersMakeNoRequest() {
    assertRows("SELECT abs(-1), id FROM range(1)").containsExactly("1,0");
    if (HAS_ICEBERG) {
      assertRows("SELECT system.bucket(1, 'a')").containsExactly("0");
    }
    assertThat(server.requests(ANY)).isEmpty();
  }

  @Test
  void eachKindOfFailureHasItsOwnError() {
    configure("udf.max-wait", "2s");
    function("lib.foreign() int").in("duckdb").is("1");

    assertRefused("SELECT lib.absent()").hasMessageContainingAll("UNRESOLVED_ROUTINE", "absent");
    assertRefused("SELECT lib.foreign()")
        .hasMessageContainingAll("lib.foreign", "no body in dialect spark", "duckdb");
    server.goDown();
    assertRefused("SELECT lib.other()")
        .hasMessageContaining("unavailable")
        .hasMessageNotContaining("UNRESOLVED_ROUTINE");
  }

  @Test
  void eachKindOfRefusalHasAConditionAndItsOwnSqlState() {
    configure("udf.max-wait", "2s");
    configure("udf.allow-secure-inlining", "true");
    function("lib.one(n:int) int").is("n");
    function("lib.foreign() int").in("duckdb").is("1");
    function("lib.loop() int").is("loop()");
    function("lib.tableless() int").is("(SELECT 1 FROM nowhere)");
    function("lib.denied_inside() int").is("denied()");
    function("lib.down_inside() int").is("down()");
    function("lib.secret() int").secure().is("down_inside()");
    function("lib.secret_inside() int").is("secret()");
    server.on(".*/denied", exchange -> exchange.reply(403, "{}"));
    server.on(".*/down", exchange -> exchange.reply(503, "{}"));

    assertState("one()", "42883");
    assertState("foreign()", "0A000");
    assertState("loop()", "42P19");
    assertState("tableless()", "42P01");
    assertState("denied()", "42501");
    assertState("denied_inside()", "42501");
    assertState("secret_inside()", "58030");
    assertRefused("SELECT lib.secret_inside()")
        .hasMessageContaining("secure")
        .hasMessageNotContaining("down")
        .rootCause()
        .hasMessageNotContaining("down");
  }

  private void assertState(String call, String sqlState) {
    assertRefused("SELECT lib." + call)
        .isInstanceOfSatisfying(
            AnalysisException.class,
            error -> {
              assertThat(error.getSqlState()).as(call).isEqualTo(sqlState);
              assertThat(error.errorClass().get()).isEqualTo("FAILED_FUNCTION_CALL");
            });
  }

  @Test
  void aMissingFunctionInABodyIsNotSoughtOnTheCallersPath() {
    function("lib.broken() int").is("absent()");

    assertRefused("SELECT lib.broken()")
        .hasMessageContainingAll("lib.broken", "`absent`", "one in " + CATALOG + ".lib")
        .hasMessageNotContaining("work");
  }

  @Test
  void aCatalogOfTheApplicationsTakesOnlyTheCachesSettingsFromTheSession() {
    function("lib.mask() string").is("'hidden'");
    function("lib.secret() int").secure().is("1");
    String prefix = "spark.sql.catalog.spark_catalog.udf.";
    SparkConf application = spark.sparkContext().conf();
    application.set(prefix + "uri", server.uri());
    try (CatalogServer impostor = new CatalogServer()) {
      impostor.define("lib.mask() string").is("'shown'");
      spark.conf().set(prefix + "uri", impostor.uri());
      spark.conf().set(prefix + "locked", "false");
      spark.conf().set(prefix + "allow-secure-inlining", "true");

      assertRows("SELECT spark_catalog.lib.mask()").containsExactly("hidden");
      assertRefused("SELECT spark_catalog.lib.secret()").hasMessageContaining("it is secure");
      assertRefused("SET " + prefix + "dialects = ansi").hasMessageContaining("udf.locked");

      run("SET `" + prefix + "cache-ttl` = 0s");
      assertRows("SELECT spark_catalog.lib.mask()").containsExactly("hidden");
      function("lib.mask() string").is("'masked'");
      assertRows("SELECT spark_catalog.lib.mask()").containsExactly("masked");

      application.set(prefix + "locked", "false");
      run("SET " + prefix + "dialects = spark");
      assertRows("SELECT spark_catalog.lib.mask()").containsExactly("shown");
    } finally {
      application.remove(prefix + "uri").remove(prefix + "locked");
    }
  }

  @Test
  void settingsChooseDialectsAndABadOneIsNamed() {
    function("lib.one() int").in("ANSI").is("1");

    configure("udf.dialects", "spark, ansi");
    assertRows("SELECT lib.one()").containsExactly("1");
    configure("udf.cache-ttl", "soon");
    assertRefused("SELECT lib.one()").hasMessageContainingAll(CATALOG, "cache-ttl", "soon");
  }

  @Test
  void sparksLogShowsLoadsHitsFailuresAndStaleAnswers() throws InterruptedException {
    StringWriter log = new StringWriter();
    Appender appender = WriterAppender.newBuilder().setName("test").setTarget(log).build();
    appender.start();
    org.apache.logging.log4j.core.config.Configurator.setLevel("dev.icebergudf.cache", Level.DEBUG);
    Logger logger = (Logger) LogManager.getLogger("dev.icebergudf.cache");
    logger.addAppender(appender);
    try {
      function("lib.one() int").is("1");
      run("SELECT lib.one()", "SELECT lib.one()");
      configure("udf.cache-ttl", "1ms");
      run("SELECT lib.one()");
      server.goDown();
      Thread.sleep(2);
      assertRows("SELECT lib.one()").containsExactly("1");
    } finally {
      logger.removeAppender(appender);
    }

    assertThat(log.toString()).contains("loaded", "cache hit", "stale answer");
  }
}
