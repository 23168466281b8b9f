package dev.icebergudf.it.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.Disagreement;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translate.Translation.Refused;
import dev.icebergudf.cli.translate.Translation.Translated;
import dev.icebergudf.cli.translate.Translator;
import dev.icebergudf.it.rules.TranslationCase.Block;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.result.Values;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.FunctionDraft;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates {@link TranslationCase}s, and requires of each translation the answers of its
 * original: the same value of the same kind, or an error in both.
 */
final class TranslationCheck {
  /** The namespace of each case, which has the {@link SharedTables}. */
  private static final String NAMESPACE = "shop";

  private static final int MISMATCHES_SHOWN = 4;

  private record Pair(TranslationCase written, Original original, Translated translated) {}

  private final Translator translator;
  private final SourceEngine source;
  private final SourceEngine target;
  private final Consumer<FunctionDraft> publisher;
  private final List<String> problems = new ArrayList<>();
  private final Set<String> rulesUsed = new TreeSet<>();

  /** The source's current schema must be that of {@link #NAMESPACE}. */
  TranslationCheck(
      Translator translator,
      SourceEngine source,
      SourceEngine target,
      Consumer<FunctionDraft> publisher) {
    this.translator = translator;
    this.source = source;
    this.target = target;
    this.publisher = publisher;
  }

  /** Checks the cases in one folder of the resources, and that each rule has one. */
  static void assertAll(Translator translator, String folder, Platform platform)
      throws IOException {
    Map<Dialect, Session> sessions = Maps.uniqueIndex(platform.sessions(), Session::dialect);
    assumeTrue(
        sessions.size() == 2 && sessions.values().stream().allMatch(Session::hasTables),
        "It needs both engines, with tables");
    Session from = requireNonNull(sessions.get(translator.source()));
    Session to = requireNonNull(sessions.get(translator.target()));
    TranslationCheck check =
        new TranslationCheck(translator, from::attempt, to::attempt, platform::publish);
    Path resources =
        Path.of(System.getProperty("project.root"), "integration-tests/src/test/resources");
    from.run("USE lake." + NAMESPACE);
    try {
      assertThat(check.run(TranslationCase.readAll(resources.resolve("translation/" + folder))))
          .isEmpty();
    } finally {
      from.run("USE lake.home");
    }
    assertThat(check.rulesWithoutCase()).as("rules with no case").isEmpty();
  }

  /** A description of each case that went wrong. */
  List<String> run(List<TranslationCase> cases) {
    cases.stream()
        .collect(
            Collectors.groupingBy(TranslationCase::block, LinkedHashMap::new, Collectors.toList()))
        .forEach(this::run);
    return problems;
  }

  List<String> rulesWithoutCase() {
    return translator.ruleNames().values().stream()
        .flatMap(Set::stream)
        .filter(rule -> !rulesUsed.contains(rule))
        .toList();
  }

  private void run(Block block, List<TranslationCase> cases) {
    Map<FunctionIdentifier, FunctionMetadata> library = new HashMap<>();
    for (FunctionDraft callee : callees(block)) {
      publisher.accept(callee);
      library.put(callee.name(), callee.metadata());
    }
    List<Pair> pairs = cases.stream().flatMap(each -> translate(each, library).stream()).toList();
    if (block.returns().isPresent()) {
      pairs.forEach(pair -> publisher.accept(draft(pair.written()).is(bodies(pair))));
    }
    CompletableFuture<List<List<@Nullable Object>>> translations =
        CompletableFuture.supplyAsync(() -> answers(translator.target(), target, block, pairs));
    List<List<@Nullable Object>> originals = answers(translator.source(), source, block, pairs);
    for (int i = 0; i < pairs.size(); i++) {
      compare(pairs.get(i), originals.get(i), translations.join().get(i));
    }
  }

  /** Lines with one name are the overloads of one function. */
  private static Collection<FunctionDraft> callees(Block block) {
    Map<String, FunctionDraft> drafts = new LinkedHashMap<>();
    for (String line : block.callees()) {
      List<String> parts = Splitter.on(" = ").limit(2).splitToList(line);
      String name = line.substring(0, line.indexOf('('));
      drafts
          .compute(
              name,
              (unused, draft) ->
                  draft == null
                      ? FunctionDraft.of(NAMESPACE + "." + parts.getFirst())
                      : draft.or(parts.getFirst().substring(name.length())))
          .is(parts.getLast());
    }
    return drafts.values();
  }

  /** A case that is not published is named {@code f}, by which it may qualify its parameters. */
  private FunctionDraft draft(TranslationCase written) {
    Block block = written.block();
    String name = translator.source() + "_" + written.place().replaceAll("\\W+", "_");
    FunctionDraft draft =
        FunctionDraft.of(
            "%s.%s(%s) %s"
                .formatted(
                    NAMESPACE,
                    block.returns().isPresent() ? name : "f",
                    block.parameters().stream()
                        .map(each -> each.name() + ":" + each.type())
                        .collect(joining(",")),
                    block.returns().orElse("unknown")));
    if (block.options().contains("return-null")) {
      draft.strict();
    }
    if (block.options().contains("ansi off")) {
      draft.property("spark.sql.ansi.enabled", "false");
    }
    return draft;
  }

  private Map<String, String> bodies(Pair pair) {
    return Map.of(
        translator.source().toString(), pair.written().body(),
        translator.target().toString(), pair.translated().sql());
  }

  private Optional<Pair> translate(
      TranslationCase written, Map<FunctionIdentifier, FunctionMetadata> callees) {
    FunctionDraft draft = draft(written).in(translator.source().toString()).is(written.body());
    Map<FunctionIdentifier, FunctionMetadata> library = new HashMap<>(callees);
    library.put(draft.name(), draft.metadata());
    Original original =
        new Original(
            draft.name(), draft.metadata().definitions().getFirst(), translator.source(), library);
    switch (translator.translate(original, source)) {
      case Refused refused -> {
        if (written.refusal().filter(refused.message()::contains).isEmpty()) {
          report(written, refused.message());
        }
        return Optional.empty();
      }
      case Translated translated -> {
        rulesUsed.addAll(translated.rules());
        Set<String> differences =
            translated.differences().keySet().stream().map(Difference::toString).collect(toSet());
        if (written.refusal().isPresent()
            || !differences.equals(written.differences())
            || !written.translation().stream().allMatch(oneLine(translated.sql())::equals)) {
          report(written, "became " + oneLine(translated.sql()) + " with " + differences);
        }
        return Optional.of(new Pair(written, original, translated));
      }
    }
  }

  private static String oneLine(String sql) {
    return sql.replaceAll("(?<=[(\\[])\n *|\n *(?=[)\\]])", "").replaceAll("\n *", " ");
  }

  private List<List<@Nullable Object>> answers(
      Dialect dialect, SourceEngine engine, Block block, List<Pair> pairs) {
    CaseRunner runner = new CaseRunner(dialect, engine, block);
    if (block.returns().isPresent()) {
      return pairs.stream()
          .map(pair -> runner.call(pair.original().function(), pair.original().isTableFunction()))
          .toList();
    }
    List<String> bodies =
        pairs.stream().map(pair -> requireNonNull(bodies(pair).get(dialect.toString()))).toList();
    List<String> settings = new ArrayList<>();
    List<String> resets = new ArrayList<>();
    for (String option : block.options()) {
      if (option.equals("ansi off") && dialect == Dialect.SPARK) {
        settings.add("SET spark.sql.ansi.enabled = false");
        resets.add("SET spark.sql.ansi.enabled = true");
      } else if (option.startsWith("zone ")) {
        settings.add("SET TIME ZONE '" + option.substring("zone ".length()) + "'");
        resets.add("SET TIME ZONE 'UTC'");
      }
    }
    settings.forEach(engine::run);
    try {
      return runner.evaluate(bodies);
    } finally {
      resets.forEach(engine::run);
    }
  }

  private void compare(
      Pair pair, List<@Nullable Object> originals, List<@Nullable Object> translations) {
    Block block = pair.written().block();
    List<String> wrong = new ArrayList<>();
    for (int i = 0; i < originals.size(); i++) {
      List<JsonNode> input = block.inputs().get(i);
      List<@Nullable Object> arguments =
          Streams.zip(block.parameters().stream(), input.stream(), EdgeValues::toJava).toList();
      Disagreement call = new Disagreement(arguments, originals.get(i), translations.get(i));
      if (!(pair.original().returnsNullOnNullInput() && arguments.contains(null))
          && !agree(call, block.returns().isPresent())
          && pair.translated().differences().keySet().stream()
              .noneMatch(difference -> difference.excuses(call))) {
        wrong.add(
            "\n    %s gives %s for %s"
                .formatted(
                    input, Values.format(call.translation()), Values.format(call.original())));
      }
    }
    if (!wrong.isEmpty()) {
      report(
          pair.written(),
          "became %s, which is wrong on %d inputs:%s"
              .formatted(
                  oneLine(pair.translated().sql()),
                  wrong.size(),
                  wrong.stream().limit(MISMATCHES_SHOWN).collect(joining())));
    }
  }

  private static boolean agree(Disagreement call, boolean areRows) {
    if (call.original() instanceof Result.Failure || call.translation() instanceof Result.Failure) {
      return Stream.of(call.original(), call.translation())
          .allMatch(each -> each instanceof Result.Failure error && !CaseRunner.isRefusal(error));
    }
    return areRows
        ? Values.sameInAnyOrder(
            (List<?>) requireNonNull(call.original()), (List<?>) requireNonNull(call.translation()))
        : Values.same(call.original(), call.translation())
            && kind(call.original()).equals(kind(call.translation()));
  }

  /** What {@link Values#same} passes over: the kind of a number, and a decimal's scale. */
  private static String kind(@Nullable Object value) {
    return switch (value) {
      case BigDecimal decimal -> "scale " + decimal.scale();
      case Number number -> number.getClass().getSimpleName();
      case List<?> items -> items.stream().map(TranslationCheck::kind).collect(joining(","));
      case null -> "";
      default -> "";
    };
  }

  private void report(TranslationCase written, String problem) {
    problems.add(written + "\n  " + problem + "\n");
  }
}
