package dev.icebergudf.it.trino;

import static dev.icebergudf.it.trino.FunctionDraft.scalar;
import static dev.icebergudf.it.trino.FunctionDraft.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.sql.SqlPath;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Calls in the statements and session settings that only Trino has. */
@ExtendWith(Cluster.Shared.class)
class StatementsIT {
  private final FakeCatalog functions;
  private final Client admin;

  StatementsIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.put("zoo.grams", scalar("kilos:int", "long", "kilos * 1000"));
    functions.put(
        "zoo.in_pen",
        table("p:long", "name:string,kilos:int", "SELECT name, kilos FROM animals WHERE pen = p"));
  }

  @Test
  void aRefreshPicksUpANewVersion() {
    functions.put("zoo.ration", scalar("", "int", "1"));
    functions.put("zoo.rations", table("", "n:int", "SELECT 10 FROM animals WHERE pen = 2"));
    admin.run(
        "CREATE MATERIALIZED VIEW by_scalar AS SELECT udf.zoo.ration() n FROM animals WHERE pen = 2");
    admin.run("CREATE MATERIALIZED VIEW by_table AS SELECT * FROM TABLE(udf.zoo.rations())");
    assertThat(refreshed()).isEqualTo("[1, 10]");

    functions.put("zoo.ration", scalar("", "int", "2"));
    functions.put("zoo.rations", table("", "n:int", "SELECT 20 FROM animals WHERE pen = 2"));
    assertThat(refreshed()).isEqualTo("[2, 20]");
  }

  private String refreshed() {
    admin.run("REFRESH MATERIALIZED VIEW by_scalar");
    admin.run("REFRESH MATERIALIZED VIEW by_table");
    return admin.row("SELECT * FROM by_scalar, by_table");
  }

  @Test
  void preparedStatementsRunAndAreDescribed() {
    Client client =
        admin.with(
            session ->
                session.addPreparedStatement(
                    "q", "SELECT name, udf.zoo.grams(?) AS g FROM TABLE(udf.zoo.in_pen(p => ?))"));
    assertThat(client.row("EXECUTE q USING 3, 1 + 1")).isEqualTo("[emu, 3000]");
    assertThat(client.run("DESCRIBE INPUT q")).containsExactly("[0, integer]", "[1, bigint]");
    assertThat(client.run("DESCRIBE OUTPUT q"))
        .satisfiesExactly(
            name -> assertThat(name).contains("name", "varchar"),
            grams -> assertThat(grams).contains("g", "bigint"));
  }

  @Test
  void thePathFindsShortNamesAfterBuiltIns() {
    functions.put("zoo.abs", scalar("n:int", "int", "0"));
    Client client =
        admin.with(
            session -> session.setPath(SqlPath.buildPath("udf.none, udf.zoo", Optional.empty())));
    assertThat(client.row("SELECT grams(kilos => kilos), abs(-1) FROM TABLE(in_pen(2))"))
        .isEqualTo("[35000, 1]");
  }

  @Test
  void nestedNamespacesAreSchemasWithDots() {
    functions.put("Fin.EU.Rate", scalar("", "int", "19"));
    functions.put("Fin.EU.twice", scalar("", "int", "rate() + fin.eu.rate()"));
    functions.put("\"v1.2\".one", scalar("", "int", "1"));
    assertThat(admin.row("SELECT udf.\"fin.eu\".twice(), udf.\"\"\"v1.2\"\"\".one()"))
        .isEqualTo("[38, 1]");
    assertThat(admin.run("SHOW SCHEMAS FROM udf")).contains("[fin]", "[fin.eu]", "[system]");
  }

  @Test
  void aCallMayStandWhereTrinoWantsAConstant() {
    functions.put("zoo.product", scalar("a:int,b:int", "int", "a * b + a * b + 2"));
    assertThat(
            admin.row(
                "SELECT count(*) FROM TABLE(sequence(1, udf.zoo.product(random(1), udf.zoo.product(random(1), random(1)))))"))
        .isEqualTo("[2]");
  }

  @Test
  void trinosOwnRoutinesMayCallFunctions() {
    functions.put("zoo.cube", scalar("n:int", "int", "n * n * n"));
    assertThat(
            admin.row(
                """
                WITH FUNCTION own(x int) RETURNS int RETURN udf.zoo."cube"(abs(x))
                SELECT own(pen) FROM animals WHERE pen = 3"""))
        .isEqualTo("[27]");
  }

  @Test
  void aQueryLoadsAFunctionOnceEvenWithoutACache() {
    functions.put("zoo.answer", scalar("", "int", "1"));
    String sql = "SELECT udf.zoo.answer() + udf.zoo.answer()";
    assertThat(functions.requestsDuring(() -> admin.run(sql))).hasSize(1);
  }
}
