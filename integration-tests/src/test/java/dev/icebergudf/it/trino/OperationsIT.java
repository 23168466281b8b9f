package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.Exchange;
import io.trino.spi.security.Identity;
import io.trino.sql.SqlPath;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The cache, outages, monitoring and per-user sessions, as an operator sees them. */
@ExtendWith(Cluster.Shared.class)
class OperationsIT {
  private final Cluster cluster;
  private final CatalogServer functions;
  private final Client admin;

  OperationsIT(Cluster cluster) {
    this.cluster = cluster;
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("ops.edition() int").is("1");
  }

  @Test
  void aColdQueryLoadsEachFunctionOnceAndAWarmOneNone() throws JMException {
    functions.define("ops.caller() table<n:int>").is("SELECT abs(edition()) + ops.edition()");
    cluster.addCatalog("warm", Map.of("iceberg-udf.cache-ttl", "1h"));
    Runnable query = () -> admin.run("SELECT warm.ops.edition() FROM TABLE(warm.ops.caller())");

    assertThat(functions.requestsDuring(query))
        .containsExactly(
            "/v1/namespaces/ops/functions/caller", "/v1/namespaces/ops/functions/edition");
    assertThat(functions.requestsDuring(query)).isEmpty();
    assertThat(counter("warm", "Loads")).isEqualTo(2);
    assertThat(counter("warm", "Hits")).isEqualTo(2);
  }

  @Test
  void flushingTheCacheShowsAChangeAtOnce() {
    cluster.addCatalog("flushed", Map.of("iceberg-udf.cache-ttl", "1h"));
    admin.run("SELECT flushed.ops.edition()");
    functions.define("ops.edition() int").is("2");
    assertThat(admin.row("SELECT flushed.ops.edition()")).isEqualTo("[1]");
    admin.run("CALL flushed.system.flush_cache()");
    assertThat(admin.row("SELECT flushed.ops.edition()")).isEqualTo("[2]");
  }

  @Test
  void anOutageSparesCachedFunctionsAndDoesNotStopACatalogFromStarting() throws JMException {
    cluster.addCatalog("stale", Map.of("iceberg-udf.cache-ttl", "1ms"));
    admin.run("SELECT stale.ops.edition()");
    functions.goDown();
    try {
      cluster.addCatalog("late", Map.of());
      assertThat(admin.row("SELECT stale.ops.edition()")).isEqualTo("[1]");
      assertThat(admin.failure("SELECT late.ops.edition()"))
          .startsWith("ICEBERG_UDF_CATALOG_UNAVAILABLE")
          .contains(functions.uri());
    } finally {
      functions.behave();
    }
    assertThat(counter("stale", "StaleAnswers")).isEqualTo(1);
    assertThat(counter("late", "Failures")).isEqualTo(1);
  }

  @Test
  void bystandersCauseNoRequestEvenWithTheCatalogOnThePath() {
    Client client =
        admin.with(session -> session.setPath(SqlPath.buildPath("udf.ops", Optional.empty())));
    String sql =
        "SELECT max(abs(-n)), max(lake.system.bucket('a', 1)) FROM TABLE(sequence(1, 3)) t(n)";
    assertThat(functions.requestsDuring(() -> assertThat(client.row(sql)).isEqualTo("[3, 0]")))
        .isEmpty();
  }

  @Test
  void eachUserReadsTheCatalogWithTheirOwnToken() {
    functions.on("/v1/oauth/tokens", OperationsIT::exchangeJwtForToken);
    functions.on(
        ".*/functions/token",
        exchange -> {
          String token = exchange.header("Authorization").replace("Bearer ", "");
          functions.define("ops.token() string").is("'" + token + "'");
          functions.serve(exchange);
        });
    cluster.addCatalog(
        "personal",
        Map.of(
            "iceberg.rest-catalog.security", "OAUTH2",
            "iceberg.rest-catalog.oauth2.token", "of-trino",
            "iceberg.rest-catalog.session", "USER"));
    Identity withToken =
        Identity.forUser("cy").withExtraCredentials(Map.of("token", "own")).build();
    String sql = "SELECT personal.ops.token()";

    assertThat(cluster.as("ann").row(sql)).isEqualTo("[of-ann]");
    assertThat(cluster.as("bob").row(sql)).isEqualTo("[of-bob]");
    assertThat(cluster.as("cy").with(session -> session.setIdentity(withToken)).row(sql))
        .isEqualTo("[own]");
    assertThat(functions.requestsDuring(() -> cluster.as("ann").run(sql))).isEmpty();
  }

  @Test
  void aBodyThatNamesATableNeedsTheTableCatalog() {
    functions.define("zoo.names() table<name:string>").is("SELECT name FROM animals");
    cluster.addCatalog("tableless", Map.of("iceberg-udf.table-catalog", ""));
    assertThat(admin.failure("SELECT * FROM TABLE(tableless.zoo.names())"))
        .contains("iceberg-udf.table-catalog");
  }

  /** Grants the token {@code of-<subject>}. */
  private static void exchangeJwtForToken(Exchange exchange) throws IOException {
    String claims = exchange.form().get("subject_token").split("\\.", -1)[1];
    String subject =
        new ObjectMapper().readTree(Base64.getUrlDecoder().decode(claims)).get("sub").asText();
    exchange.json(Map.of("access_token", "of-" + subject, "token_type", "bearer"));
  }

  private static long counter(String catalog, String attribute) throws JMException {
    ObjectName name = new ObjectName("dev.icebergudf:type=FunctionCache,name=" + catalog);
    return (long) ManagementFactory.getPlatformMBeanServer().getAttribute(name, attribute);
  }
}
