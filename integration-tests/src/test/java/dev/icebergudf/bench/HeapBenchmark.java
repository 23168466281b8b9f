package dev.icebergudf.bench;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The live heap of the planning process, as it plans queries that are all different. The control is
 * an engine without our code, which plans the same queries written out.
 */
record HeapBenchmark(Rig rig, Dialect dialect, int queries) {
  private static final int READINGS = 5;
  private static final List<BenchFunction> SCALARS = PlanningWorkloads.functions("heap", 10);
  private static final BenchFunction TABLE =
      BenchFunction.of(
          "heap.pair", "n:long", "table<x:long>", "SELECT %1$s AS x UNION ALL SELECT %1$s + 1");

  private record Reading(long queries, long ourBytes, long allBytes) {}

  void run() throws IOException {
    rig.publish(SCALARS);
    rig.publish(List.of(TABLE));
    List<Reading> ours = readings(Form.OURS);
    List<Reading> control = readings(Form.WRITTEN_OUT);
    MarkdownTable table =
        new MarkdownTable(
            dialect.title() + ": live heap after a full collection, in bytes",
            "Distinct queries",
            "Objects of our classes",
            "Whole heap",
            "Whole heap without us");
    for (int i = 0; i < READINGS; i++) {
      Reading reading = ours.get(i);
      table.add(
          List.of(
              reading.queries(),
              reading.ourBytes(),
              reading.allBytes(),
              control.get(i).allBytes()));
    }
  }

  private List<Reading> readings(Form form) throws IOException {
    System.err.println(dialect.title() + ": heap, " + form.title);
    List<Reading> readings = new ArrayList<>();
    try (Engine engine = form == Form.OURS ? rig.start(dialect) : rig.startStock(dialect)) {
      long done = 0;
      for (int reading = 1; reading <= READINGS; reading++) {
        for (; done < (long) queries * reading / READINGS; done++) {
          String n = Long.toString(done);
          BenchFunction scalar = SCALARS.get((int) (done % SCALARS.size()));
          // The engine drops the plan of an empty result, and so compiles no code for it.
          engine.query(
              "SELECT %s FROM %s AS t LIMIT 0"
                  .formatted(
                      scalar.call(form, dialect, "(x + 1)", n), TABLE.call(form, dialect, n)));
        }
        readings.add(read(engine, done));
      }
    }
    return readings;
  }

  /** Sums a class histogram, whose lines are a rank, instances, bytes and a class's name. */
  private Reading read(Engine engine, long done) throws IOException {
    long ourBytes = 0;
    for (String line : new Jcmd(engine).run("GC.class_histogram")) {
      String[] fields = line.strip().split("\\s+", -1);
      if (line.contains("dev.icebergudf.")) {
        ourBytes += Long.parseLong(fields[2]);
      } else if (fields[0].equals("Total")) {
        return new Reading(done, ourBytes, Long.parseLong(fields[2]));
      }
    }
    throw new IOException("jcmd gave no histogram of " + dialect);
  }
}
