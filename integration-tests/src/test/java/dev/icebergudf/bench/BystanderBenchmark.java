package dev.icebergudf.bench;

import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/**
 * Queries that call only built-in functions, in an engine with our code and in one without. Both
 * engines are new, so that neither is warmer than the other.
 */
record BystanderBenchmark(Rig rig, EngineKind kind, Duration time) {
  private static final String QUERY =
      """
      SELECT upper(orderpriority), count(*), round(avg(totalprice), 2) FROM lake.tpch.orders
      WHERE orderdate >= DATE '1995-01-01' AND orderdate < DATE '1996-01-01' GROUP BY 1
      """;

  void run() throws IOException {
    System.err.println(kind + ": queries with no catalog function");
    MarkdownTable table =
        new MarkdownTable(
            kind + ": a query with no catalog function, in ms",
            "Work",
            "Without us",
            "With us",
            "Ratio",
            "Requests",
            "Rounds");
    try (Engine stock = rig.startStock(kind);
        Engine ours = rig.start(kind)) {
      Map<Engine, DoubleSupplier> measures = new HashMap<>();
      for (Engine engine : List.of(stock, ours)) {
        measures.put(engine, () -> Samples.wallMillis(() -> engine.query(QUERY)));
      }
      Map<Engine, Samples> samples = new HashMap<>();
      // Two engines share the time, and both start cold.
      long requests =
          rig.proxy.requestsDuring(
              () -> samples.putAll(Samples.inTurn(measures, time.multipliedBy(3))));
      Samples base = samples.get(stock);
      table.add(
          List.of(
              "Run a year of orders",
              base,
              samples.get(ours),
              samples.get(ours).over(base),
              requests,
              base.millis().size()));
    }
    table.print();
  }
}
