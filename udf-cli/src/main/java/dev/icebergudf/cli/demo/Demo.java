package dev.icebergudf.cli.demo;

import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.text.TextTable;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.result.Values;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.store.folder.FolderStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Publishes the examples, starts both engines, and prints what each answers to the same text. */
public record Demo(PrintWriter out, Consumer<String> progress) {
  private static final String ORDERS =
      """
      CREATE TABLE lake.sales.orders AS SELECT * FROM (VALUES
        ('ada@example.com', DATE '2025-01-10', 1249.99),
        ('bo@example.org', DATE '2025-02-03', 870.50),
        ('cy@example.net', DATE '2025-04-30', 60.00),
        ('bo@example.org', DATE '2025-05-17', 415.25)
      ) AS t(customer, placed, total)\
      """;
  private static final String RATES =
      """
      CREATE TABLE lake.money.rates AS SELECT * FROM (VALUES
        ('USD', DATE '2025-01-01', 0.9600),
        ('USD', DATE '2025-04-01', 0.9250)
      ) AS t(code, valid_from, euros)\
      """;

  private record Example(String heading, String sql) {}

  private static final List<Example> QUERIES =
      List.of(
          new Example(
              "One name, three overloads: each argument's type picks one",
              """
              SELECT lake.privacy.blur(customer) AS who,
                     lake.privacy.blur(placed) AS placed_in,
                     lake.privacy.blur(total) AS about
              FROM lake.sales.orders ORDER BY placed\
              """),
          new Example(
              "A function that calls two others, in a filter and a grouping",
              """
              SELECT lake.calendar.fiscal_period(placed) AS fiscal_period, sum(total) AS revenue
              FROM lake.sales.orders WHERE lake.calendar.fiscal_year(placed) = 2026
              GROUP BY 1 ORDER BY 1\
              """),
          new Example(
              "A scalar that looks up each day's exchange rate",
              """
              SELECT placed, total AS dollars, lake.money.to_euros(total, 'USD', placed) AS euros
              FROM lake.sales.orders ORDER BY placed\
              """),
          new Example(
              "A table function that reads the orders",
              """
              SELECT lake.privacy.mask_email(customer) AS customer, orders, spent
              FROM TABLE(lake.sales.top_customers('2025-01-01', 2)) ORDER BY spent DESC\
              """));

  public void run() throws IOException {
    List<Dialect> dialects = List.of(Dialect.values());
    Sandbox.checkJdks(dialects);
    List<SourceFile> examples = Sources.read(Installation.examples());
    try (Sandbox sandbox = Sandbox.start(progress)) {
      Path store = sandbox.folder().resolve("store");
      new Publisher(FolderStore.openOrNew(store)).publish(examples);
      try (FunctionServer server = FunctionServer.start(store, ServerOptions.loopback(0))) {
        progress.accept(
            "Serving the %s functions of %s".formatted(examples.size(), Installation.examples()));
        List<Engine> engines = new ArrayList<>();
        for (Dialect dialect : dialects) {
          EngineConfig config = sandbox.configure(EngineRelease.standard(dialect));
          engines.add(sandbox.start(config.addFunctions(server.uri(), Map.of())));
        }
        engines.forEach(Engine::awaitReady);
        writeTables(engines.get(0));
        QUERIES.forEach(query -> show(query, engines));
      }
    }
    out.println();
    out.println("Both engines gave the same rows. Everything that was started has been stopped.");
  }

  private void writeTables(Engine engine) {
    printHeading("Two Iceberg tables, which both engines read");
    engine.query("CREATE SCHEMA lake.sales");
    engine.query("CREATE SCHEMA lake.money");
    for (String table : List.of(ORDERS, RATES)) {
      printStatement(table);
      engine.query(table);
    }
  }

  private void show(Example query, List<Engine> engines) {
    printHeading(query.heading());
    printStatement(query.sql());
    List<Result.Rows> answers = new ArrayList<>();
    for (Engine engine : engines) {
      Result.Rows answer = engine.query(query.sql());
      TextTable table = new TextTable(answer.columns().stream().map(Result.Column::name).toList());
      answer.rows().forEach(row -> table.add(row.stream().map(Values::format).toList()));
      out.println();
      out.println("  " + engine.dialect().title() + " answers:");
      table.lines().forEach(line -> out.println("    " + line));
      answers.add(answer);
    }
    if (!answers.stream().allMatch(answer -> Values.same(answer.rows(), answers.get(0).rows()))) {
      throw new IllegalStateException("the engines gave different rows");
    }
  }

  private void printHeading(String heading) {
    out.println();
    out.println("== " + heading);
  }

  private void printStatement(String sql) {
    out.println();
    out.println(sql + ";");
  }
}
