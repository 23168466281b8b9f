package dev.icebergudf.bench;

import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.Result;
import dev.icebergudf.cli.engines.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** One query in each of the forms that an engine has, which must all give the same rows. */
final class Comparison {
  private static final String NONE = "none";

  private final String title;
  private final Map<Form, String> queries = new EnumMap<>(Form.class);
  private final Map<Form, Result.Rows> results = new EnumMap<>(Form.class);

  Comparison(String title, Engine engine, BenchFunction called, Function<Form, String> query) {
    this.title = title;
    System.err.println(engine.kind() + ": " + title);
    for (Form form : Form.values()) {
      if (called.existsIn(form, engine.kind())) {
        queries.put(form, query.apply(form));
        results.put(form, engine.query(queries.get(form)));
        if (!Values.sameInAnyOrder(
            results.get(form).rows(), results.get(Form.WRITTEN_OUT).rows())) {
          throw new IllegalStateException("%s: %s gives other rows".formatted(title, form.title));
        }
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
        Form.NATIVE.title,
        "Ratio",
        "Rounds");
  }

  static MarkdownTable formTable(String heading) {
    return new MarkdownTable(
        heading, "Query", Form.WRITTEN_OUT.title, Form.OURS.title, Form.NATIVE.title);
  }

  /** Measures the forms in turn, and adds a row to a {@link #timeTable}. */
  Map<Form, Samples> measure(ToDoubleFunction<String> millis, Duration time, MarkdownTable table) {
    Map<Form, DoubleSupplier> measures = new EnumMap<>(Form.class);
    queries.forEach((form, sql) -> measures.put(form, () -> millis.applyAsDouble(sql)));
    Map<Form, Samples> samples = Samples.inTurn(measures, time);

    Samples base = samples.get(Form.WRITTEN_OUT);
    List<Object> row = new ArrayList<>(List.of(title, base));
    for (Form form : List.of(Form.OURS, Form.NATIVE)) {
      Samples other = samples.get(form);
      row.addAll(other == null ? List.of(NONE, NONE) : List.of(other, other.over(base)));
    }
    row.add(base.millis().size());
    table.add(row);
    return samples;
  }

  /** Adds a row to a {@link #formTable}. */
  void addRowsRead(MarkdownTable table) {
    List<Object> row = new ArrayList<>(List.of(title));
    for (Form form : Form.values()) {
      row.add(results.containsKey(form) ? results.get(form).scanned() : NONE);
    }
    table.add(row);
  }
}
