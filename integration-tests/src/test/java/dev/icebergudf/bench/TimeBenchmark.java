package dev.icebergudf.bench;

import dev.icebergudf.sandbox.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Times workloads against their SQL written out, and against the engine's own functions.
 *
 * @param profiles the folder for a flight recording of each workload
 */
record TimeBenchmark(Rig rig, Engine engine, Rounds rounds, Optional<Path> profiles) {
  /** All workloads warm up before any is measured, so that the first is not the coldest. */
  List<Comparison> run(String heading, List<Workload> workloads, Samples.Span span)
      throws IOException {
    rig.define(
        engine, workloads.stream().flatMap(each -> each.functions().stream()).distinct().toList());
    List<Comparison> comparisons = new ArrayList<>();
    for (Workload workload : workloads) {
      System.err.println(engine.dialect().title() + ": warming up " + workload.id());
      comparisons.add(new Comparison(workload, engine, span));
      comparisons.getLast().warmUp(rounds);
    }
    MarkdownTable table =
        Comparison.timeTable(engine.dialect().title() + ": " + heading + " in ms");
    for (Comparison comparison : comparisons) {
      table.add(measure(comparison));
    }
    return comparisons;
  }

  private List<Object> measure(Comparison comparison) throws IOException {
    if (profiles.isEmpty()) {
      return comparison.measure(rounds);
    }
    Path file =
        Files.createDirectories(profiles.get())
            .resolve("%s-%s.jfr".formatted(engine.dialect().toString(), comparison.id()));
    Jcmd jcmd = new Jcmd(engine);
    jcmd.run("JFR.configure", "stackdepth=512");
    jcmd.run("JFR.start", "name=benchmark", "settings=profile");
    List<Object> row = comparison.measure(rounds);
    jcmd.run("JFR.stop", "name=benchmark", "filename=\"" + file.toAbsolutePath() + "\"");
    return row;
  }
}
