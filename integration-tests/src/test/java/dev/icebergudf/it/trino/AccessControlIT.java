package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The caller's rights apply. The rules are in {@code trino/access-rules.json}. */
@ExtendWith(Cluster.Shared.class)
class AccessControlIT {
  private final CatalogServer functions;
  private final Client admin;
  private final Client ann;
  private final Client outsider;

  AccessControlIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    ann = cluster.as("ann");
    outsider = cluster.as("outsider");
    functions.define("rights.is_keeper(who:string) boolean").is("who = current_user");
    functions.define("rights.initial(s:string) string").is("substr(s, 1, 1)");
    functions.define("rights.staff_bonus(n:int) int").is("n + 100");
    functions.define("rights.staff_rows() table<n:int>").is("SELECT 1");
    functions.define("rights.via_staff(n:int) int").is("staff_bonus(n)");
    functions
        .define("rights.heavier(than:int) table<name:string>")
        .is("SELECT name FROM zoo.animals WHERE kilos > than");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT udf.rights.staff_bonus(1)",
        "SELECT udf.rights.staff_bonus(n => 1)",
        "SELECT udf.rights.via_staff(1)",
        "SELECT lake.rights.staff_bonus(1)",
        "SELECT * FROM TABLE(rights.staff_rows())",
        "SELECT routines.rights.staff_bonus(1)",
        "SELECT routines.rights.via_staff(1)",
        "SELECT * FROM TABLE(udf.rights.staff_rows())",
        "SELECT * FROM TABLE(udf.rights.heavier(udf.rights.staff_bonus(1)))"
      })
  void needsExecuteOnEveryFunctionThatRuns(String sql) {
    assertThat(admin.run(sql)).hasSize(1);
    assertThat(ann.failure(sql)).startsWith("PERMISSION_DENIED").contains("staff_");
  }

  @Test
  void anotherSpellingDoesNotPassARule() {
    functions.define("office.secret() int").is("1");
    assertThat(ann.failure("SELECT udf.\"\"\"office\"\"\".secret()")).contains("not registered");
    assertThat(ann.failure("SELECT udf.rights.\"ſtaff_bonus\"(1)")).contains("not registered");
  }

  @Test
  void needsSelectOnWhatTheBodyReads() {
    functions.define("rights.census() table<n:long>").is("SELECT count(*) FROM zoo.animals");
    assertThat(outsider.failure("SELECT * FROM TABLE(udf.rights.census())"))
        .startsWith("PERMISSION_DENIED")
        .contains("lake.zoo.animals");
  }

  @Test
  void rowFiltersAndMasksHoldInABodyAndMayCallFunctions() {
    String sql = "SELECT * FROM TABLE(udf.rights.heavier(0))";
    assertThat(admin.run(sql)).containsExactlyInAnyOrder("[ibex]", "[yak]", "[emu]");
    assertThat(ann.run(sql)).containsExactlyInAnyOrder("[i]", "[e]");
  }

  @Test
  void everyRightHoldsForATableThatOnlyAScalarReads() {
    functions
        .define("rights.names(p:int) string")
        .is(
            "SELECT listagg(name, ',') WITHIN GROUP (ORDER BY name) FROM zoo.animals WHERE pen ="
                + " p");
    functions.define("rights.any_animal() boolean").is("EXISTS (SELECT 1 FROM zoo.animals)");
    functions.define("rights.via_query() int").is("SELECT staff_bonus(n) FROM (VALUES 1) t(n)");
    String sql = "SELECT udf.rights.names(p) FROM (VALUES 1) t(p)";

    assertThat(admin.row(sql)).isEqualTo("[ibex,yak]");
    assertThat(ann.row(sql)).isEqualTo("[i]");
    for (String reading : List.of(sql, "SELECT udf.rights.any_animal()")) {
      assertThat(outsider.failure(reading))
          .startsWith("PERMISSION_DENIED")
          .contains("lake.zoo.animals");
    }
    assertThat(ann.failure("SELECT udf.rights.via_query()"))
        .startsWith("PERMISSION_DENIED")
        .contains("staff_bonus");
    admin.run("CREATE VIEW lent_lookup AS SELECT udf.rights.names(1) AS names");
    assertThat(outsider.row("SELECT * FROM lent_lookup")).isEqualTo("[ibex,yak]");
  }

  @Test
  void aViewLendsItsOwnersRightsOnlyToItsOwnCalls() {
    admin.run(
        """
        CREATE VIEW lent AS
        SELECT udf.rights.via_staff(1) AS n, name FROM TABLE(udf.rights.heavier(100))\
        """);
    assertThat(outsider.row("SELECT * FROM lent")).isEqualTo("[101, yak]");
    assertThat(outsider.failure("SELECT udf.rights.via_staff(n) FROM lent"))
        .startsWith("PERMISSION_DENIED");
  }

  @Test
  void currentUserInAViewIsTheUserOfTheQuery() {
    functions.define("rights.echo(s:string) table<s:string>").is("SELECT s");
    functions.define("rights.me() string").secure().is("current_user");
    admin.run(
        "CREATE VIEW who AS SELECT s, udf.rights.me() AS me FROM"
            + " TABLE(udf.rights.echo(current_user))");
    assertThat(outsider.row("SELECT * FROM who")).isEqualTo("[outsider, outsider]");
  }

  @Test
  void listingsShowOnlyWhatTheUserMayCall() {
    for (String sql :
        List.of(
            "SHOW FUNCTIONS FROM udf.rights",
            "SHOW FUNCTIONS FROM lake.rights",
            "SELECT function_name FROM udf.system.functions WHERE schema_name = 'rights'")) {
      assertThat(admin.run(sql).toString()).contains("staff_bonus", "heavier");
      assertThat(ann.run(sql).toString()).contains("heavier").doesNotContain("staff_bonus");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CALL udf.system.flush_cache()",
        "SHOW CREATE FUNCTION udf.rights.heavier",
        "SHOW CREATE FUNCTION lake.rights.heavier"
      })
  void executeOnAFunctionGrantsNothingElse(String sql) {
    assertThat(ann.failure(sql)).startsWith("PERMISSION_DENIED");
  }
}
