package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import io.trino.sql.SqlPath;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Calls in the statements and session settings that only Trino has. */
@ExtendWith(Cluster.Shared.class)
class StatementsIT {
  private final CatalogServer functions;
  private final Client admin;

  StatementsIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("zoo.grams(kilos:int) long").is("kilos * 1000");
    functions
        .define("zoo.in_pen(p:long) table<name:string,kilos:int>")
        .is("SELECT name, kilos FROM animals WHERE pen = p");
  }

  @Test
  void aRefreshPicksUpANewVersion() {
    functions.define("zoo.ration() int").is("1");
    functions.define("zoo.rations() table<n:int>").is("SELECT 10 FROM animals WHERE pen = 2");
    admin.run(
        "CREATE MATERIALIZED VIEW by_scalar AS SELECT udf.zoo.ration() n FROM animals WHERE pen = 2");
    admin.run("CREATE MATERIALIZED VIEW by_table AS SELECT * FROM TABLE(udf.zoo.rations())");
    assertThat(refreshed()).isEqualTo("[1, 10]");

    functions.define("zoo.ration() int").is("2");
    functions.define("zoo.rations() table<n:int>").is("SELECT 20 FROM animals WHERE pen = 2");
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
    functions.define("zoo.abs(n:int) int").is("0");
    Client client =
        admin.with(
            session -> session.setPath(SqlPath.buildPath("udf.none, udf.zoo", Optional.empty())));
    assertThat(client.row("SELECT grams(kilos => kilos), abs(-1) FROM TABLE(in_pen(2))"))
        .isEqualTo("[35000, 1]");
  }

  @Test
  void nestedNamespacesAreSchemasWithDots() {
    functions.define("Fin.EU.Rate() int").is("19");
    functions.define("Fin.EU.twice() int").is("rate() + fin.eu.rate()");
    functions.define("\"v1.2\".one() int").is("1");
    assertThat(admin.row("SELECT udf.\"fin.eu\".twice(), udf.\"\"\"v1.2\"\"\".one()"))
        .isEqualTo("[38, 1]");
    assertThat(admin.run("SHOW SCHEMAS FROM udf")).contains("[fin]", "[fin.eu]", "[system]");
  }

  @Test
  void aCallMayStandWhereTrinoWantsAConstant() {
    functions.define("zoo.product(a:int,b:int) int").is("a * b + a * b + 2");
    assertThat(
            admin.row(
                "SELECT count(*) FROM TABLE(sequence(1, udf.zoo.product(random(1), udf.zoo.product(random(1), random(1)))))"))
        .isEqualTo("[2]");
  }

  @Test
  void trinosOwnRoutinesMayCallFunctions() {
    functions.define("zoo.cube(n:int) int").is("n * n * n");
    assertThat(
            admin.row(
                """
                WITH FUNCTION own(x int) RETURNS int RETURN udf.zoo."cube"(abs(x))
                SELECT own(pen) FROM animals WHERE pen = 3"""))
        .isEqualTo("[27]");
  }

  @Test
  void aQueryLoadsAFunctionOnceEvenWithoutACache() {
    functions.define("zoo.answer() int").is("1");
    String sql = "SELECT udf.zoo.answer() + udf.zoo.answer()";
    assertThat(functions.requestsDuring(() -> admin.run(sql))).hasSize(1);
  }
}
