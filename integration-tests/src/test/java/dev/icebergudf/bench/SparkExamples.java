package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.translate.Disagreement;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.cli.translate.Translation.Translated;
import dev.icebergudf.cli.translate.totrino.SparkToTrino;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.result.Values;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.FunctionDraft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Translates each example in Spark's own descriptions of its built-in functions, and compares the
 * rows that Trino gives for it with those that Spark gives for the original.
 */
final class SparkExamples {
  /** What became of an example. */
  enum Outcome {
    SAME("The same rows"),
    NAMED_DIFFERENCE("Other rows, by a named difference"),
    VOLATILE("Translated, with rows that change from run to run"),
    REFUSED("Refused"),
    NEEDS_SETTING("Not tried: it needs a setting, or fails in Spark"),
    WRONG("Wrong");

    final String title;

    Outcome(String title) {
      this.title = title;
    }
  }

  private static final Pattern STATEMENT = Pattern.compile("(?ms)^\\s*> (.*?);\\s*$");
  private static final FunctionIdentifier NAME = FunctionIdentifier.parse("examples.example");

  /** The rules whose values no two runs share. */
  private static final Set<String> VOLATILE_RULES =
      Set.of("rand", "uuid", "shuffle", "current_timestamp", "localtimestamp", "current_user");

  private final SourceEngine spark;
  private final SourceEngine trino;

  /** For each outcome, its examples, each with what came of it. */
  private final Map<Outcome, List<String>> outcomes = new EnumMap<>(Outcome.class);

  private SparkExamples(SourceEngine spark, SourceEngine trino) {
    this.spark = spark;
    this.trino = trino;
  }

  /** Prints how many examples have each outcome, and then each that is wrong. */
  static void run() throws IOException {
    try (Sandbox sandbox = Sandbox.start(line -> {})) {
      Engine spark = sandbox.start(sandbox.configure(EngineRelease.standard(Dialect.SPARK)));
      Engine trino = sandbox.start(sandbox.configure(EngineRelease.standard(Dialect.TRINO)));
      Map<Outcome, List<String>> outcomes = run(spark::run, trino::run);
      MarkdownTable table =
          new MarkdownTable("Spark's own examples, translated to Trino", "Outcome", "Examples");
      for (Outcome outcome : Outcome.values()) {
        table.add(List.of(outcome.title, outcomes.getOrDefault(outcome, List.of()).size()));
      }
      outcomes.getOrDefault(Outcome.WRONG, List.of()).forEach(System.out::println);
    }
  }

  static Map<Outcome, List<String>> run(SourceEngine spark, SourceEngine trino) {
    SparkExamples examples = new SparkExamples(spark, trino);
    Set<String> seen = new HashSet<>();
    for (List<@Nullable Object> row : ((Result.Rows) spark.run("SHOW SYSTEM FUNCTIONS")).rows()) {
      String name = Dialect.SPARK.quote(String.valueOf(row.getFirst()));
      if (spark.run("DESCRIBE FUNCTION EXTENDED " + name) instanceof Result.Rows description) {
        String text =
            description.rows().stream()
                .map(line -> String.valueOf(line.getFirst()))
                .collect(joining("\n"));
        boolean hasSetting = false;
        for (MatchResult statement : STATEMENT.matcher(text).results().toList()) {
          String sql = statement.group(1);
          boolean isQuery = sql.regionMatches(true, 0, "SELECT", 0, "SELECT".length());
          hasSetting |= !isQuery;
          if (isQuery && seen.add(sql)) {
            examples.check(sql, hasSetting);
          }
        }
      }
    }
    return examples.outcomes;
  }

  private void check(String sql, boolean hasSetting) {
    // Some examples call Java methods by reflection, so none runs before it has a translation.
    if (hasSetting || !(spark.run("DESCRIBE QUERY " + sql) instanceof Result.Rows columns)) {
      add(Outcome.NEEDS_SETTING, sql, "");
      return;
    }
    switch (new SparkToTrino().translate(original(sql, columns.rows().size()), spark)) {
      case Translation.Refused refused -> add(Outcome.REFUSED, sql, refused.message());
      case Translated translated -> compare(sql, translated);
    }
  }

  private static Original original(String sql, int columns) {
    String fields =
        IntStream.range(0, columns).mapToObj(i -> "c" + i + ":unknown").collect(joining(","));
    FunctionMetadata function =
        FunctionDraft.of(NAME + "() table<" + fields + ">").in("spark").is(sql).metadata();
    return new Original(
        NAME, function.definitions().getFirst(), Dialect.SPARK, Map.of(NAME, function));
  }

  private void compare(String sql, Translated translated) {
    Result expected = spark.run(sql);
    Result actual = trino.run(translated.sql());
    Disagreement answers = new Disagreement(List.of(), answer(expected), answer(actual));
    Outcome outcome = Outcome.WRONG;
    if (expected instanceof Result.Rows a && actual instanceof Result.Rows b) {
      if (!Collections.disjoint(translated.rules(), VOLATILE_RULES)) {
        outcome = Outcome.VOLATILE;
      } else if (Values.sameInAnyOrder(a.rows(), b.rows())) {
        outcome = Outcome.SAME;
      }
    } else if (expected instanceof Result.Failure
        && actual instanceof Result.Failure failure
        && !failure.message().startsWith("line ")) {
      outcome = Outcome.SAME;
    }
    if (outcome == Outcome.WRONG
        && translated.differences().keySet().stream().anyMatch(each -> each.excuses(answers))) {
      outcome = Outcome.NAMED_DIFFERENCE;
    }
    add(
        outcome,
        sql,
        "%s gives %s for %s"
            .formatted(translated.sql(), answers.translation(), answers.original()));
  }

  private static Object answer(Result result) {
    return result instanceof Result.Rows rows ? rows.rows() : result;
  }

  private void add(Outcome outcome, String sql, String detail) {
    outcomes.computeIfAbsent(outcome, unused -> new ArrayList<>()).add(sql + "\n  " + detail);
  }
}
