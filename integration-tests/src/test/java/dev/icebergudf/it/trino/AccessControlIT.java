package dev.icebergudf.it.trino;

import static dev.icebergudf.it.trino.FunctionDraft.scalar;
import static dev.icebergudf.it.trino.FunctionDraft.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The caller's rights apply. The rules are in {@code trino/access-rules.json}. */
@ExtendWith(Cluster.Shared.class)
class AccessControlIT {
  private final FakeCatalog functions;
  private final Client admin;
  private final Client ann;
  private final Client outsider;

  AccessControlIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    ann = cluster.as("ann");
    outsider = cluster.as("outsider");
    functions.put("rights.is_keeper", scalar("who:string", "boolean", "who = current_user"));
    functions.put("rights.initial", scalar("s:string", "string", "substr(s, 1, 1)"));
    functions.put("rights.staff_bonus", scalar("n:int", "int", "n + 100"));
    functions.put("rights.staff_rows", table("", "n:int", "SELECT 1"));
    functions.put("rights.via_staff", scalar("n:int", "int", "staff_bonus(n)"));
    functions.put(
        "rights.heavier",
        table("than:int", "name:string", "SELECT name FROM zoo.animals WHERE kilos > than"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT udf.rights.staff_bonus(1)",
        "SELECT udf.rights.staff_bonus(n => 1)",
        "SELECT udf.rights.via_staff(1)",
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
    functions.put("office.secret", scalar("", "int", "1"));
    assertThat(ann.failure("SELECT udf.\"\"\"office\"\"\".secret()")).contains("not registered");
    assertThat(ann.failure("SELECT udf.rights.\"ſtaff_bonus\"(1)")).contains("not registered");
  }

  @Test
  void needsSelectOnWhatTheBodyReads() {
    functions.put("rights.census", table("", "n:long", "SELECT count(*) FROM zoo.animals"));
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
  void aViewLendsItsOwnersRightsOnlyToItsOwnCalls() {
    admin.run(
        """
        CREATE VIEW lent AS
        SELECT udf.rights.via_staff(1) AS n, name FROM TABLE(udf.rights.heavier(100))""");
    assertThat(outsider.row("SELECT * FROM lent")).isEqualTo("[101, yak]");
    assertThat(outsider.failure("SELECT udf.rights.via_staff(n) FROM lent"))
        .startsWith("PERMISSION_DENIED");
  }

  @Test
  void currentUserInAViewIsTheUserOfTheQuery() {
    functions.put("rights.echo", table("s:string", "s:string", "SELECT s"));
    functions.put("rights.me", scalar("", "string", "current_user").secure());
    admin.run(
        "CREATE VIEW who AS SELECT s, udf.rights.me() AS me FROM TABLE(udf.rights.echo(current_user))");
    assertThat(outsider.row("SELECT * FROM who")).isEqualTo("[outsider, outsider]");
  }

  @Test
  void listingsShowOnlyWhatTheUserMayCall() {
    for (String sql :
        List.of(
            "SHOW FUNCTIONS FROM udf.rights",
            "SELECT function_name FROM udf.system.functions WHERE schema_name = 'rights'")) {
      assertThat(admin.run(sql).toString()).contains("staff_bonus", "heavier");
      assertThat(ann.run(sql).toString()).contains("heavier").doesNotContain("staff_bonus");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"CALL udf.system.flush_cache()", "SHOW CREATE FUNCTION udf.rights.heavier"})
  void executeOnAFunctionGrantsNothingElse(String sql) {
    assertThat(ann.failure(sql)).startsWith("PERMISSION_DENIED");
  }
}
