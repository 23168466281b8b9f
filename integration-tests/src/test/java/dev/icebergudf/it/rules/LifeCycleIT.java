package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A function's life, led from the command line while the engine runs. */
class LifeCycleIT {
  @TempDir private Path library;

  @OnBothEngines
  void publishChangeRollBackAndDrop(Session sql) throws Exception {
    String namespace = "life_" + sql.kind().dialect();
    String fee = namespace + ".fee";
    String fees = namespace + ".fees";
    String scalarCall = "SELECT lake." + fee + "(100)";
    String tableCall = "SELECT * FROM TABLE(lake." + fees + "(100))";
    sql.assertFails(scalarCall, "fee");
    sql.assertFails(tableCall, "fees");

    write(namespace, "amount + 1", "[{name: due, type: int}]", "SELECT fee(amount)");
    command(sql, "publish", library.toString());
    sql.assertRows(scalarCall, "[[101]]");
    sql.assertRows(tableCall, "[[101]]");

    write(
        namespace,
        "amount + 2",
        "[{name: due, type: int}, {name: paid, type: boolean}]",
        "SELECT fee(amount), false");
    command(sql, "publish", library.toString());
    sql.assertRows(scalarCall, "[[102]]");
    sql.assertRows(tableCall, "[[102, false]]");

    command(sql, "rollback", fee);
    command(sql, "rollback", fees);
    sql.assertRows(scalarCall, "[[101]]");
    sql.assertRows(tableCall, "[[101]]");

    command(sql, "drop", fee);
    sql.assertFails(scalarCall, "fee");
    sql.assertFails(tableCall, "fees(amount int)");
    command(sql, "drop", fees);
    sql.assertFails(tableCall, "fees").doesNotContain("version");
  }

  private void write(String namespace, String scalar, String columns, String query)
      throws IOException {
    String source =
        """
        definitions:
          - parameters: [{name: amount, type: int}]
            %s
            sql: %s
        """;
    Path folder = Files.createDirectories(library.resolve(namespace));
    Files.writeString(folder.resolve("fee.yaml"), source.formatted("returns: int", scalar));
    Files.writeString(
        folder.resolve("fees.yaml"), source.formatted("returns-table: " + columns, query));
  }

  private static void command(Session sql, String name, String argument)
      throws InterruptedException {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status =
        Main.run(writer, writer, name, argument, "--store", sql.platform().store().toString());
    assertThat(status).as(output.toString()).isZero();
    sql.awaitCacheExpiry();
  }
}
