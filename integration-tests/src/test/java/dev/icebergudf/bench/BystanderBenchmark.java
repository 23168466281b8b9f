package dev.icebergudf.bench;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.util.List;

/**
 * Queries that call only built-in functions, in an engine with our code and in one without. Both
 * engines are new, so that neither is warmer than the other.
 */
record BystanderBenchmark(Rig rig, Dialect dialect, Rounds rounds) {
  private static final String QUERY =
      """
      SELECT upper(orderpriority), count(*), round(avg(totalprice), 2) FROM lake.tpch.orders
      WHERE orderdate >= DATE '1995-01-01' AND orderdate < DATE '1996-01-01' GROUP BY 1
      """;

  void run() throws IOException {
    System.err.println(dialect.title() + ": queries with no catalog function");
    try (Engine stockEngine = rig.startStock(dialect);
        Engine ourEngine = rig.start(dialect)) {
      Samples stock = new Samples(stockEngine, QUERY, Samples.Span.RUN);
      Samples ours = new Samples(ourEngine, QUERY, Samples.Span.RUN);
      // Two engines share the time, and both start cold.
      Rounds longer = new Rounds(rounds.warmUp().multipliedBy(5), rounds.limit());
      long requests =
          rig.proxy.requestsDuring(
              () -> {
                longer.warmUp(List.of(stock, ours));
                var unused = longer.measure(ours, List.of(stock));
              });
      new MarkdownTable(
              dialect.title() + ": a query with no catalog function, in ms",
              "Without us",
              "With us",
              "Ratio",
              "CPU ratio",
              "Requests",
              "Rounds")
          .add(
              List.of(
                  stock.median(),
                  ours.median(),
                  ours.over(stock),
                  Ratio.format(ours.meanCpu() / stock.meanCpu()),
                  requests,
                  ours.rounds()));
    }
  }
}
