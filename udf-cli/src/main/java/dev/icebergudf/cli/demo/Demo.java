package dev.icebergudf.cli.demo;

import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.engines.EngineOptions;
import dev.icebergudf.cli.engines.Installation;
import dev.icebergudf.cli.engines.Result;
import dev.icebergudf.cli.engines.Sandbox;
import dev.icebergudf.cli.engines.Values;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.server.FunctionServer;
import dev.icebergudf.cli.server.ServerOptions;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.Sources;
import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.cli.text.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Publishes the examples, starts both engines, and prints what each answers to the same calls. */
public final class Demo {
  private static final String CREATE_TABLE =
      """
      CREATE TABLE lake.sales.orders AS SELECT * FROM (VALUES
        ('ada@example.com', DATE '2025-01-10', 1249.99),
        ('bo@example.org', DATE '2025-02-03', 870.50),
        ('cy@example.net', DATE '2025-04-30', 60.00),
        ('bo@example.org', DATE '2025-05-17', 415.25)
      ) AS t(customer, placed, total)\
      """;

  private final PrintWriter out;
  private final Consumer<String> progress;

  public Demo(PrintWriter out, Consumer<String> progress) {
    this.out = out;
    this.progress = progress;
  }

  public void run() throws IOException {
    List<EngineKind> kinds = List.of(EngineKind.values());
    Sandbox.checkJdks(kinds);
    List<SourceFile> examples = Sources.read(Installation.examples());
    try (Sandbox sandbox = Sandbox.start(progress)) {
      Path store = sandbox.folder().resolve("store");
      new Publisher(FunctionStore.openOrNew(store)).publish(examples);
      try (FunctionServer server = FunctionServer.start(store, ServerOptions.loopback(0))) {
        progress.accept(
            "Serving the %s functions of %s".formatted(examples.size(), Installation.examples()));
        List<Engine> engines = sandbox.start(kinds, EngineOptions.withFunctions(server.uri()));
        writeTable(engines.get(0));
        show("One name, three overloads: each argument's type picks one", engines, Demo::overloads);
        show("A function that calls two others, in a filter and a grouping", engines, Demo::nested);
        show("A table function that reads the table", engines, Demo::tableFunction);
      }
    }
    out.println();
    out.println("Both engines gave the same rows. Everything that was started has been stopped.");
  }

  private static String overloads(EngineKind engine) {
    return """
    SELECT %1$s.privacy.blur(customer) AS who,
           %1$s.privacy.blur(placed) AS placed_in,
           %1$s.privacy.blur(total) AS about
    FROM lake.sales.orders ORDER BY placed\
    """
        .formatted(engine.functionCatalog());
  }

  private static String nested(EngineKind engine) {
    return """
    SELECT %1$s.calendar.fiscal_period(placed) AS fiscal_period, sum(total) AS revenue
    FROM lake.sales.orders WHERE %1$s.calendar.fiscal_year(placed) = 2026
    GROUP BY 1 ORDER BY 1\
    """
        .formatted(engine.functionCatalog());
  }

  private static String tableFunction(EngineKind engine) {
    String catalog = engine.functionCatalog();
    return """
    SELECT %s.privacy.mask_email(customer) AS customer, orders, spent
    FROM %s ORDER BY spent DESC\
    """
        .formatted(
            catalog, engine.relation(catalog + ".sales.top_customers(DATE '2025-01-01', 2)"));
  }

  private void writeTable(Engine engine) {
    printHeading("One Iceberg table, which both engines read");
    printStatement(engine, CREATE_TABLE);
    engine.query("CREATE SCHEMA lake.sales");
    engine.query(CREATE_TABLE);
  }

  private void show(String heading, List<Engine> engines, Function<EngineKind, String> query) {
    printHeading(heading);
    List<Result.Rows> answers = new ArrayList<>();
    for (Engine engine : engines) {
      String sql = query.apply(engine.kind());
      printStatement(engine, sql);
      Result.Rows answer = engine.query(sql);
      TextTable table = new TextTable(answer.columns().stream().map(Result.Column::name).toList());
      answer.rows().forEach(row -> table.add(row.stream().map(Values::format).toList()));
      out.println();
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

  private void printStatement(Engine engine, String sql) {
    String prompt = engine.kind().dialect() + "> ";
    out.println();
    out.println(prompt + sql.indent(prompt.length()).strip() + ";");
  }
}
