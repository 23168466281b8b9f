package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No plan, listing, error or record of a query shows a secure body. */
@ExtendWith(Cluster.Shared.class)
class SecureFunctionsIT {
  private static final String SECRET = "saffron";

  private final Cluster cluster;
  private final CatalogServer functions;
  private final Client admin;

  SecureFunctionsIT(Cluster cluster) {
    this.cluster = cluster;
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("vault.salted(s:string) long").secure().is("length(reverse(s || 'saffron'))");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT udf.vault.wrapper(name) FROM animals",
        "SELECT name FROM animals WHERE udf.vault.salted(name) = 10",
        "SELECT udf.vault.salted('a')",
        "WITH FUNCTION own(s varchar) RETURNS bigint RETURN udf.vault.salted(s) SELECT own(name) FROM animals",
        "EXPLAIN SELECT udf.vault.wrapper(name) FROM animals",
        "EXPLAIN (FORMAT JSON) SELECT udf.vault.wrapper(name) FROM animals",
        "EXPLAIN (FORMAT GRAPHVIZ) SELECT udf.vault.wrapper(name) FROM animals",
        "EXPLAIN ANALYZE VERBOSE SELECT udf.vault.wrapper(name) FROM animals",
        "SELECT udf.vault.failing(name) FROM animals",
        "SELECT udf.vault.failing('a')",
        "SELECT * FROM TABLE(sequence(1, udf.vault.failing('a')))",
        "SELECT routines.vault.salted(name) FROM animals",
        "SHOW CREATE FUNCTION udf.vault.salted",
        "SHOW FUNCTIONS FROM udf.vault",
        "SELECT * FROM udf.system.functions WHERE schema_name = 'vault'"
      })
  void nothingThatAUserCanFetchHoldsTheBody(String sql) throws Exception {
    functions.define("vault.wrapper(s:string) long").is("salted(s) + 1");
    functions.define("vault.failing(s:string) long").secure().is("fail(s || 'saffron')");

    assertThat(QueryRecord.of(admin, sql)).contains("vault").doesNotContain(SECRET, "reverse");
  }

  @Test
  void withoutTheInlinerTheBodyShowsSoACallNeedsTheSetting() throws Exception {
    assertThat(admin.failure("SELECT routines.vault.salted('a')"))
        .startsWith("PERMISSION_DENIED")
        .contains("vault.salted", "allow-secure-inlining");

    cluster.addCatalog(
        "exposing",
        Map.of("iceberg-udf.inline", "false", "iceberg-udf.allow-secure-inlining", "true"));
    String sql = "SELECT exposing.vault.salted(name) FROM animals WHERE pen = 2";
    assertThat(admin.row(sql)).isEqualTo("[10]");
    assertThat(QueryRecord.of(admin, sql)).contains(SECRET, "reverse");
  }

  @Test
  void aQuerysRecordLacksTheCatalogsCredentials() throws Exception {
    cluster.addCatalog(
        "keyed",
        Map.of(
            "iceberg.rest-catalog.security",
            "OAUTH2",
            "iceberg.rest-catalog.oauth2.token",
            "mace"));

    assertThat(QueryRecord.of(admin, "SELECT keyed.vault.salted(name) FROM animals"))
        .contains("[10]")
        .doesNotContain("\"mace\"");
  }

  @Test
  void aScalarRunsInFiltersAndOnFields() {
    admin.run(
        "CREATE TABLE tagged AS SELECT CAST(ROW(name) AS ROW(s varchar)) AS tag, name FROM animals");

    assertThat(
            admin.run(
                "SELECT udf.vault.salted(tag.s) FROM tagged WHERE udf.vault.salted(name) = 10 AND udf.vault.salted(tag.s) > 0"))
        .containsExactly("[10]", "[10]");
    admin.run("DELETE FROM tagged WHERE udf.vault.salted(name) = 10");
    assertThat(admin.run("SELECT name FROM tagged")).containsExactlyInAnyOrder("[ibex]", "[newt]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          CAST(s || 'saffron' AS int)                    ; INVALID_CAST_ARGUMENT  ; true
          fail(s || 'saffron')                           ; GENERIC_USER_ERROR     ; false
          fail(65536, s || 'saffron')                    ; GENERIC_INTERNAL_ERROR ; false
          """)
  void aFailureOnARowKeepsItsCodeAndQuotesNothing(String body, String code, boolean triable) {
    functions.define("vault.risky(s:string) int").secure().is(body);
    String tried = "SELECT count(try(udf.vault.risky(name))) FROM animals";

    assertThat(admin.failure("SELECT udf.vault.risky(name) FROM animals"))
        .startsWith(code)
        .contains("vault.risky(s string)", "secure")
        .doesNotContain(SECRET);
    assertThat(triable ? admin.row(tried) : admin.failure(tried))
        .startsWith(triable ? "[0]" : code);
  }

  @ParameterizedTest
  @ValueSource(strings = {"udf", "routines"})
  void aFunctionThatTheServerWithholdsHurtsOnlyItsCallers(String catalog) {
    functions.define("shut.kept() int").secure().is("1");
    functions.define("shut.open() int").is("2");
    functions.define("shut.through() int").is("kept()");
    functions.on(
        ".*/functions/kept",
        exchange -> exchange.error(403, "ForbiddenException", "Mark the token secure"));
    try {
      for (String function : List.of("kept", "through")) {
        assertThat(admin.failure("SELECT %s.shut.%s()".formatted(catalog, function)))
            .startsWith("PERMISSION_DENIED")
            .contains("Mark the token secure");
      }
      assertThat(admin.row("SELECT %s.shut.open()".formatted(catalog))).isEqualTo("[2]");
      assertThat(admin.run("SHOW FUNCTIONS FROM %s.shut".formatted(catalog))).hasSize(2);
      assertThat(
              admin.row(
                  "SELECT unavailable_reason FROM %s.system.functions WHERE schema_name = 'shut' AND function_name = 'kept'"
                      .formatted(catalog)))
          .contains("Mark the token secure");
    } finally {
      functions.behave();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"saffron + 1", "'saffron' +* 1", "saffron(1)", "DATE 'saffron'"})
  void aBrokenBodyIsNotQuoted(String body) {
    functions.define("vault.broken() int").secure().is(body);
    functions.define("vault.outer() int").is("broken()");
    assertThat(admin.failure("SELECT udf.vault.\"outer\"()"))
        .contains("vault.broken()")
        .doesNotContain(SECRET);
    assertThat(
            admin.run("SELECT * FROM udf.system.functions WHERE schema_name = 'vault'").toString())
        .contains("broken")
        .doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(SELECT count(*) FROM zoo.animals WHERE name = 'saffron')", "named('saffron')"})
  void aScalarThatHoldsOrCallsAQueryIsNotInlined(String body) {
    functions
        .define("vault.named(s:string) long")
        .is("SELECT count(*) FROM zoo.animals WHERE name = s");
    functions.define("vault.lookup() long").secure().is(body);

    assertThat(admin.failure("EXPLAIN SELECT udf.vault.lookup()"))
        .startsWith("PERMISSION_DENIED")
        .contains("allow-secure-inlining")
        .doesNotContain(SECRET, "named");
  }

  @Test
  void aTableFunctionNeedsTheSetting() {
    functions.define("vault.spices() table<s:string>").secure().is("SELECT 'saffron'");
    assertThat(admin.failure("SELECT * FROM TABLE(udf.vault.spices())"))
        .contains("allow-secure-inlining")
        .doesNotContain(SECRET);

    cluster.addCatalog("trusting", Map.of("iceberg-udf.allow-secure-inlining", "true"));
    assertThat(admin.row("SELECT * FROM TABLE(trusting.vault.spices())")).isEqualTo("[saffron]");
    assertThat(admin.row("EXPLAIN SELECT trusting.vault.salted(name) FROM animals"))
        .doesNotContain(SECRET);
  }
}
