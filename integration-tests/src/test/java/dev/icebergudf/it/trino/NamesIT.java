package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import io.trino.sql.SqlPath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where Trino looks for a function, along its path and by the table catalog's name. */
@ExtendWith(Cluster.Shared.class)
class NamesIT {
  private final Cluster cluster;
  private final CatalogServer functions;
  private final Client admin;

  NamesIT(Cluster cluster) {
    this.cluster = cluster;
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("zoo.home() string").is("'zoo'");
    functions.define("early.which(n:int) string").is("'early'");
    functions.define("late.which(s:string) string").is("'late'");
    functions.define("late.home() string").is("'late'");
    functions.define("late.length(n:int) string").is("'ours'");
  }

  @Test
  void thePathComesBeforeTheCurrentSchema() {
    assertThat(admin.row("SELECT home(), zoo.home(), lake.zoo.home()"))
        .isEqualTo("[zoo, zoo, zoo]");
    assertThat(onPath("udf.late").row("SELECT home()")).isEqualTo("[late]");
  }

  @Test
  void aCallGoesOnAlongThePathUntilAnOverloadFits() {
    assertThat(
            onPath("udf.early, udf.late")
                .row("SELECT which(1), which('a'), which(n => 1), which(s => 'a')"))
        .isEqualTo("[early, late, early, late]");
    assertThat(onPath("udf.late").row("SELECT length('abc'), length(1), length(n => 1)"))
        .isEqualTo("[3, ours, ours]");
  }

  @Test
  void anEarlierCallDoesNotDecideWhatALiteralConvertsTo() {
    functions
        .define("zoo.fits(d:decimal(2,0)) string")
        .is("'small'")
        .or("(d:decimal(5,0)) string")
        .is("'large'");

    assertThat(admin.row("SELECT fits(1), fits(1000), fits(2)")).isEqualTo("[small, large, small]");
  }

  @Test
  void builtInsAndTheTableCatalogsOwnFunctionsCostNoRequest() {
    assertThat(
            functions.requestsDuring(
                () ->
                    admin.run(
                        "SELECT abs(pen), lake.system.bucket(name, 2) FROM animals,"
                            + " TABLE(sequence(1, 2))")))
        .isEmpty();
  }

  @Test
  void aViewKeepsTheSchemaThatItWasMadeIn() {
    admin.run("CREATE VIEW at_home AS SELECT home() AS h");

    assertThat(
            admin
                .with(session -> session.setSchema("late"))
                .row("SELECT h, home() FROM zoo.at_home"))
        .isEqualTo("[zoo, late]");
  }

  @Test
  void showTakesTheTableCatalogsName() {
    assertThat(admin.run("SHOW FUNCTIONS FROM lake.early"))
        .singleElement()
        .asString()
        .startsWith("[which,");
    assertThat(admin.row("SHOW CREATE FUNCTION lake.early.which")).contains("udf.early.which");
    assertThat(admin.row("SHOW CREATE FUNCTION early.which")).contains("udf.early.which");
  }

  @Test
  void ofTwoFunctionCatalogsForOneTableCatalogTheFirstByNameWins() {
    try (CatalogServer other = new CatalogServer()) {
      other.define("early.which(n:int) string").is("'other'");
      other.define("early.only() string").is("'other'");
      cluster.addCatalog(
          "twin_b",
          Map.of("iceberg-udf.table-catalog", "twins", "iceberg.rest-catalog.uri", other.uri()));
      cluster.addCatalog("twin_a", Map.of("iceberg-udf.table-catalog", "twins"));

      assertThat(admin.row("SELECT twins.early.which(1), twins.early.only()"))
          .isEqualTo("[early, other]");
    }
  }

  @Test
  void aNameIsNeverTakenForOneInAnotherLetterCase() {
    try (CatalogServer twins = new CatalogServer()) {
      twins.define("fin.vat() int").is("1");
      twins.define("fin.VAT() int").is("2");
      twins.define("fin.fee() int").is("3");
      twins.define("FIN.fee() int").is("4");
      twins.define("FIN.total() int").is("fee()");
      twins.define("fin.Toll() int").is("5");
      cluster.addCatalog("cased", Map.of("iceberg.rest-catalog.uri", twins.uri()));
      cluster.addCatalog(
          "cased_routines",
          Map.of("iceberg.rest-catalog.uri", twins.uri(), "iceberg-udf.inline", "false"));

      assertThat(admin.row("SELECT cased.fin.vat(), cased.fin.TOLL(), cased_routines.fin.toll()"))
          .isEqualTo("[1, 5, 5]");
      for (String call :
          List.of(
              "cased.fin.vat(), cased.fin.VAT()",
              "cased.fin.Vat()",
              "cased.FIN.fee()",
              "cased.FIN.total()",
              "cased_routines.fin.VAT()")) {
        assertThat(admin.failure("SELECT " + call)).containsAnyOf("cannot tell", "AMBIGUOUS_NAME");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"udf", "routines"})
  void aNamespaceWithAQuoteIsCalledAsItIsListed(String catalog) {
    functions.define("\"six\"\"tall\".one() int").is("1");
    functions.define("\"six\"\"tall\".two() int").is("one() + 1");

    assertThat(admin.run("SHOW SCHEMAS FROM " + catalog)).contains("[six\"tall]");
    assertThat(admin.row("SELECT %s.\"six\"\"tall\".two()".formatted(catalog))).isEqualTo("[2]");
  }

  private Client onPath(String path) {
    return admin.with(session -> session.setPath(SqlPath.buildPath(path, Optional.empty())));
  }
}
