package dev.icebergudf.bench;

import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The live heap of the planning process, as it plans queries that are all different. */
record HeapBenchmark(Rig rig, Engine engine, int queries) {
  private static final int READINGS = 5;
  private static final List<BenchFunction> SCALARS = PlanningBenchmark.functions("heap", 10);
  private static final BenchFunction TABLE =
      BenchFunction.of(
          "heap", "pair", "n:long", "struct<x:long>", "SELECT %1$s AS x UNION ALL SELECT %1$s + 1");

  void run() throws IOException {
    EngineKind kind = engine.kind();
    System.err.println(kind + ": heap");
    rig.publish(SCALARS);
    rig.publish(List.of(TABLE));
    MarkdownTable table =
        new MarkdownTable(
            kind + ": live heap after a full collection",
            "Distinct queries",
            "Objects of our classes",
            "Their bytes",
            "Bytes of the whole heap");
    long done = 0;
    for (int reading = 1; reading <= READINGS; reading++) {
      for (; done < (long) queries * reading / READINGS; done++) {
        String n = Long.toString(done);
        BenchFunction scalar = SCALARS.get((int) (done % SCALARS.size()));
        // The engine drops the plan of an empty result, and so compiles no code for it.
        engine.query(
            "SELECT %s FROM %s AS t LIMIT 0"
                .formatted(
                    scalar.call(Form.OURS, kind, "x + 1", n), TABLE.call(Form.OURS, kind, n)));
      }
      table.add(reading(done));
    }
    table.print();
  }

  /** Sums a class histogram, whose lines are a rank, instances, bytes and a class's name. */
  private List<Long> reading(long done) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process process =
        new ProcessBuilder(jcmd, Long.toString(engine.pid()), "GC.class_histogram")
            .redirectErrorStream(true)
            .start();
    long objects = 0;
    long bytes = 0;
    try (BufferedReader histogram = process.inputReader()) {
      for (String line : histogram.lines().toList()) {
        String[] fields = line.strip().split("\\s+", -1);
        if (line.contains("dev.icebergudf.")) {
          objects += Long.parseLong(fields[1]);
          bytes += Long.parseLong(fields[2]);
        } else if (fields[0].equals("Total")) {
          return List.of(done, objects, bytes, Long.parseLong(fields[2]));
        }
      }
    }
    throw new IOException(jcmd + " gave no histogram of " + engine.kind());
  }
}
