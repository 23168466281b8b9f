package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No plan, listing or error shows a secure body. */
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
    functions.define("vault.salted(s:string) long").secure().is("length(s || 'saffron')");
  }

  @ParameterizedTest
  @ValueSource(strings = {"udf", "routines"})
  void aScalarRunsOutOfSight(String catalog) {
    functions.define("vault.wrapper(s:string) long").is("salted(s) + 1");
    String sql = "SELECT %s.vault.wrapper(name) FROM animals WHERE pen = 2".formatted(catalog);
    assertThat(admin.row(sql)).isEqualTo("[11]");
    assertThat(admin.row("EXPLAIN ANALYZE VERBOSE " + sql)).doesNotContain(SECRET);
    assertThat(admin.row("EXPLAIN (FORMAT JSON) " + sql)).doesNotContain(SECRET);
    assertThat(admin.failure("SHOW CREATE FUNCTION %s.vault.salted".formatted(catalog)))
        .contains("secure")
        .doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"udf", "routines"})
  void aFailureOnARowQuotesNothing(String catalog) {
    functions.define("vault.cast(s:string) int").secure().is("CAST(s || 'saffron' AS int)");
    String call = catalog + ".vault.\"cast\"(name)";
    assertThat(admin.failure("SELECT %s FROM animals".formatted(call)))
        .contains("vault.cast(s string)", "secure")
        .doesNotContain(SECRET);
    assertThat(admin.row("SELECT count(try(%s)) FROM animals".formatted(call))).isEqualTo("[0]");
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
