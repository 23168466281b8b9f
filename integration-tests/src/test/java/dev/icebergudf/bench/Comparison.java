package dev.icebergudf.bench;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.result.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A workload in each of the forms that an engine has, which must all give the same rows. */
final class Comparison {
  private static final String NONE = "none";

  private final Workload workload;
  private final Map<Form, Samples> samples = new EnumMap<>(Form.class);
  private final Map<Form, Long> rowsRead = new EnumMap<>(Form.class);

  Comparison(Workload workload, Engine engine, Samples.Span span) {
    this.workload = workload;
    Result.Rows writtenOut = engine.query(workload.query().apply(Form.WRITTEN_OUT));
    for (Form form : Form.values()) {
      if (workload.functions().stream().allMatch(each -> each.existsIn(form, engine.dialect()))) {
        String sql = workload.query().apply(form);
        Result.Rows result = engine.query(sql);
        if (!Values.sameInAnyOrder(result.rows(), writtenOut.rows())) {
          throw new IllegalStateException(
              "%s: %s gives other rows".formatted(workload.title(), form.title));
        }
        samples.put(form, new Samples(engine, sql, span));
        rowsRead.put(form, result.scanned());
      }
    }
  }

  static MarkdownTable timeTable(String heading) {
    return new MarkdownTable(
        heading,
        "Query",
        Form.WRITTEN_OUT.title,
        Form.OURS.title,
        "Ratio",
        "CPU written out",
        "CPU ratio",
        Form.NATIVE.title,
        "Rounds");
  }

  static MarkdownTable rowsTable(String heading) {
    return new MarkdownTable(
        heading, "Query", Form.WRITTEN_OUT.title, Form.OURS.title, Form.NATIVE.title);
  }

  String id() {
    return workload.id();
  }

  void warmUp(Rounds rounds) {
    rounds.warmUp(List.copyOf(samples.values()));
  }

  /** Returns a row of a {@link #timeTable}. */
  List<Object> measure(Rounds rounds) {
    Samples base = samples.get(Form.WRITTEN_OUT);
    Samples ours = samples.get(Form.OURS);
    Optional<Samples> engines = Optional.ofNullable(samples.get(Form.NATIVE));
    rounds.measure(base, ours, engines.stream().toList());
    return List.of(
        workload.title(),
        base.median(),
        ours.median(),
        ours.over(base),
        base.meanCpu(),
        Ratio.format(ours.meanCpu() / base.meanCpu()),
        engines.map(each -> Ratio.format(each.over(base).value())).orElse(NONE),
        ours.rounds());
  }

  /** Returns a row of a {@link #rowsTable}. */
  List<Object> rowsRead() {
    List<Object> row = new ArrayList<>(List.of(workload.title()));
    for (Form form : Form.values()) {
      row.add(rowsRead.containsKey(form) ? rowsRead.get(form) : NONE);
    }
    return row;
  }
}
