package dev.icebergudf.bench;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.result.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A workload in each of the forms that an engine has, which must all give the same rows. */
final class Comparison {
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  private final Workload workload;
  private final Map<Form, Samples> samples = new EnumMap<>(Form.class);
  private final Map<Form, Result.Rows> results = new EnumMap<>(Form.class);

  /** Why a form has no figures. */
  private final Map<Form, String> missing = new EnumMap<>(Form.class);

  Comparison(Workload workload, Engine engine, Samples.Span span) {
    this.workload = workload;
    for (Form form : Form.values()) {
      if (workload.functions().stream().allMatch(each -> each.existsIn(form, engine.dialect()))) {
        workload.setup().apply(form).forEach(engine::query);
        add(form, engine, span);
      } else {
        missing.put(form, "none");
      }
    }
    results.forEach(
        (form, result) -> {
          if (!Values.sameInAnyOrder(result.rows(), results.get(Form.OURS).rows())) {
            throw new IllegalStateException(
                "%s: %s gives other rows".formatted(workload.title(), form.title));
          }
        });
  }

  private void add(Form form, Engine engine, Samples.Span span) {
    String sql = workload.query().apply(form);
    switch (engine.run(sql, TIMEOUT)) {
      case Result.Rows rows -> {
        samples.put(form, new Samples(engine, sql, span));
        results.put(form, rows);
      }
      case Result.Failure failure -> {
        String message = "%s: %s: %s".formatted(workload.title(), form.title, failure.message());
        if (form == Form.OURS) {
          throw new IllegalStateException(message);
        }
        System.err.println(message.lines().findFirst().orElseThrow());
        missing.put(form, "fails");
      }
    }
  }

  static MarkdownTable timeTable(String heading) {
    return new MarkdownTable(
        heading,
        "Query",
        Form.WRITTEN_OUT.title,
        Form.NATIVE.title,
        Form.OURS.title,
        "Ratio to the faster",
        "CPU ratio",
        "Rounds");
  }

  static MarkdownTable rowsTable(String heading) {
    return new MarkdownTable(
        heading, "Query", Form.WRITTEN_OUT.title, Form.NATIVE.title, Form.OURS.title);
  }

  String id() {
    return workload.id();
  }

  void warmUp(Rounds rounds) {
    rounds.warmUp(List.copyOf(samples.values()));
  }

  /** Returns a row of a {@link #timeTable}. */
  List<Object> measure(Rounds rounds) {
    Samples ours = samples.get(Form.OURS);
    List<Samples> rivals = new ArrayList<>(samples.values());
    rivals.remove(ours);
    Samples faster = rounds.measure(ours, rivals);
    List<Object> row = new ArrayList<>(List.of(workload.title()));
    for (Form form : Form.values()) {
      row.add(samples.containsKey(form) ? samples.get(form).median() : missing.get(form));
    }
    Collections.addAll(
        row, ours.over(faster), Ratio.format(ours.meanCpu() / faster.meanCpu()), ours.rounds());
    return row;
  }

  /** Returns a row of a {@link #rowsTable}. */
  List<Object> rowsRead() {
    List<Object> row = new ArrayList<>(List.of(workload.title()));
    for (Form form : Form.values()) {
      row.add(results.containsKey(form) ? results.get(form).scanned() : missing.get(form));
    }
    return row;
  }
}
