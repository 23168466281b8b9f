package dev.icebergudf.spark;

import static dev.icebergudf.testing.CatalogServer.ANY;
import static dev.icebergudf.testing.CatalogServer.CONFIG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.SigV4Check;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Catalogs whose functions are found with the settings that they already have for their tables. */
@EnabledIfSystemProperty(named = "test.iceberg", matches = "true")
class RestCatalogsIT extends SparkFixture {
  private static final String ICEBERG = "org.apache.iceberg.spark.SparkCatalog";

  @BeforeEach
  void createFunction() {
    function("lib.one() int").is("1");
  }

  @Test
  void requestsAreSignedByTheAuthManagerOfSparksOwnIceberg() {
    SigV4Check key = new SigV4Check("test-id", "test-secret", "eu-west-1", "glue");
    server.on(ANY, key.guarding(server::serve));
    addCatalog(
        ICEBERG,
        Map.of(
            "type",
            "rest",
            "rest.auth.type",
            "sigv4",
            "rest.access-key-id",
            key.keyId(),
            "rest.secret-access-key",
            key.secret(),
            "rest.signing-region",
            key.region(),
            "rest.signing-name",
            key.service()));

    assertRows("SELECT rest.lib.one()").containsExactly("1");
    set("rest.secret-access-key", "wrong");
    assertRefused("SELECT rest.lib.one()").hasMessageContaining("signature does not match");
  }

  @Test
  void polarisCatalogNeedsNoType() {
    addCatalog("org.apache.polaris.spark.SparkCatalog", Map.of());

    assertRows("SELECT rest.lib.one()").containsExactly("1");
  }

  @Test
  void aCatalogThatIsTurnedOffIsNeverAsked() {
    configure("udf.enabled", "false");

    assertRefused("SELECT lib.one()").hasMessageContaining("one");
    assertRows("SHOW USER FUNCTIONS IN lib").isEmpty();
    assertThat(server.requests(ANY)).isEmpty();
    configure("udf.enabled", "no");
    assertRefused("SELECT lib.one()").hasMessageContaining("enabled must be true or false");
    configure("udf.enabled", "true");
    assertRows("SELECT lib.one()").containsExactly("1");
  }

  @Test
  void aCatalogThatDoesNotLetUsInWorksAsItDoesWithoutUs() {
    // Spark keeps the catalog that it has made, whatever its settings say afterwards.
    addCatalog(ICEBERG, Map.of("catalog-impl", "org.apache.iceberg.inmemory.InMemoryCatalog"));
    run("CREATE NAMESPACE rest.lib", "USE rest.lib");
    set("type", "rest");
    server.on(CONFIG, exchange -> exchange.error(401, "NotAuthorizedException", "Who are you?"));

    for (String auth : new String[] {"none", "com.example.Missing"}) {
      set("rest.auth.type", auth);
      assertRows("SHOW FUNCTIONS").contains("abs");
      assertThat(spark.catalog().functionExists("rest.lib.one")).isFalse();
      assertRows("SELECT abs(-1), system.bucket(1, 'a')").containsExactly("1,0");
    }
    assertRefused("SELECT rest.lib.one()").hasMessageContaining("com.example.Missing");
    set("udf.enabled", "true");
    assertRefused("SHOW FUNCTIONS").hasMessageContaining("com.example.Missing");
  }

  private void addCatalog(String implementation, Map<String, String> settings) {
    spark.conf().set("spark.sql.catalog.rest", implementation);
    set("uri", server.uri());
    settings.forEach(this::set);
  }

  private void set(String key, String value) {
    spark.conf().set("spark.sql.catalog.rest." + key, value);
  }
}
