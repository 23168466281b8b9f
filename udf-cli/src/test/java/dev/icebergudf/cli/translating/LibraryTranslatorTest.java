package dev.icebergudf.cli.translating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.fail;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.syntax.SharedParsers;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.cli.translate.Translation.Cause;
import dev.icebergudf.cli.translate.Translator;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.FunctionDraft;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The order of work and what is written, with a translator and engines that follow a script. */
class LibraryTranslatorTest {
  /** It copies a body and marks it. It refuses hash(), and upper() has a difference. */
  private record Copier(Dialect source) implements Translator {
    @Override
    public Dialect target() {
      return source.other();
    }

    @Override
    public Translation translate(Original original, SourceEngine engine) {
      List<String> lines = original.sql().lines().toList();
      SortedMap<Difference, Cause> differences = new TreeMap<>();
      for (int i = 0; i < lines.size(); i++) {
        Cause cause = new Cause(lines.get(i), i + 1);
        if (lines.get(i).contains("hash(")) {
          return new Translation.Refused(cause, "there is no " + lines.get(i));
        }
        if (lines.get(i).contains("upper(")) {
          differences.put(Difference.UNICODE_CASE, cause);
        }
      }
      return new Translation.Translated(original.sql() + " + 0", differences, Set.of());
    }

    @Override
    public Map<String, SortedSet<String>> ruleNames() {
      return Map.of();
    }
  }

  /** A body with 13 in it disagrees, and so does one that calls a function that lacks a body. */
  private static final class ScriptedEngines implements TranslationEngines {
    final List<List<SourceFile>> loads = new ArrayList<>();
    final List<String> comparisons = new ArrayList<>();
    Runnable meanwhile = () -> {};

    @Override
    public void load(List<SourceFile> library) {
      loads.add(library);
    }

    @Override
    public Parsers parsers() {
      return SharedParsers.PARSERS;
    }

    @Override
    public SourceEngine session(Dialect dialect, SourceFile source) {
      return sql -> fail("No statement is expected");
    }

    @Override
    public Map<Routine, List<String>> compare(List<SourceFile> library, Set<Routine> routines) {
      comparisons.add(routines.toString());
      meanwhile.run();
      List<Routine> all = Library.of(library).routines();
      Map<Routine, List<String>> failures = new HashMap<>();
      for (Routine routine : all.stream().filter(routines::contains).toList()) {
        String sql = routine.sql(Dialect.TRINO).orElseThrow();
        if (sql.contains("13")
            || all.stream()
                .anyMatch(
                    callee ->
                        callee.overload().currentVersion().dialects().size() < 2
                            && sql.contains(callee.function().name() + "("))) {
          failures.put(routine, List.of("They disagree."));
        }
      }
      return failures;
    }
  }

  private final ScriptedEngines engines = new ScriptedEngines();
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void writesBothDirectionsInOneBatchAndThenHasNothingToDo() throws IOException {
    write("caller", "{trino: callee(x)}");
    write("callee", "{spark: x}");
    write("shared", "x");

    assertThat(translate().written()).map(Candidate::sql).containsExactly("x + 0", "callee(x) + 0");

    assertThat(Library.of(engines.loads.get(1)).routines())
        .as("what Trino analyzes the caller in")
        .allMatch(each -> each.sql(Dialect.TRINO).isPresent());
    assertThat(translate().written()).isEmpty();
    assertThat(engines.loads).hasSize(2);
    assertThat(engines.comparisons).containsExactly("[n.callee(int), n.caller(int)]");
    workspace.publish("--strict").succeeded();
    assertThat(workspace.body("n.callee")).isEqualTo("x + 0");
  }

  @Test
  void aRefusalHasItsLineInTheFileAndHoldsUpNoOther() throws IOException {
    Path refused = write("f", "\n      spark: |\n        x +\n        hash(x)");
    write("g", "{spark: x}");
    String before = Files.readString(refused);

    TranslationReport report = translate();

    assertThat(reasons(report))
        .containsExactly(
            "f.yaml:7: n.f(int) is not translated to trino: hash(x): there is no hash(x)");
    assertThat(refused).hasContent(before);
    assertThat(report.written()).hasSize(1);
  }

  @Test
  void aRefusalPointsIntoTheSqlFileThatHoldsTheOriginal() throws IOException {
    workspace.write("n/f.sql", "\n1 +\nhash(x);\n");
    write("f", "{spark: {include: f.sql}}");

    assertThat(reasons(translate()))
        .singleElement()
        .asString()
        .startsWith("f.sql:3: n.f(int) is not translated");
  }

  @Test
  void aSecureBodyIsNotQuoted() throws IOException {
    workspace.write("n/f.yaml", "secure: true\n" + Workspace.scalar("{spark: hash(saffron)}"));
    workspace.write("n/g.yaml", "secure: true\n" + Workspace.scalar("{spark: upper(saffron)}"));

    assertThat(reasons(translate()))
        .hasSize(2)
        .allSatisfy(reason -> assertThat(reason).contains(".yaml:5:").doesNotContain("saffron"));
  }

  @Test
  void aDifferenceMustBeAcceptedOnceAndIsThenKeptForEachRefresh() throws IOException {
    Path file = write("f", "{spark: upper(x)}");
    assertThat(reasons(translate(Difference.NAN_ORDER)))
        .singleElement()
        .asString()
        .contains("upper(x) has the difference unicode-case", "--accept unicode-case");

    translate(Difference.values());
    assertThat(file).content().contains("accept: [unicode-case]\n");
    change(file, "spark: upper(x)", "spark: upper(-x)");

    assertThat(translate().written()).singleElement().matches(each -> each.job().isRefresh());
    assertThat(file).content().contains("trino: upper(-x) + 0");
  }

  @Test
  void aCallerHasTheDifferencesOfAllThatItCalls() throws IOException {
    write("loud", "{spark: upper(x)}");
    translate(Difference.UNICODE_CASE);
    write("middle", "loud(x)");
    Path top = write("top", "{spark: middle(x)}");

    assertThat(reasons(translate()))
        .singleElement()
        .asString()
        .contains("its call of n.loud(int) has the difference unicode-case");
    translate(Difference.UNICODE_CASE);
    assertThat(top).content().contains("accept: [unicode-case]");
  }

  @Test
  void aBodyThatDisagreesIsNotWrittenAndNorIsItsCaller() throws IOException {
    Path wrong = write("wrong", "{spark: 13}");
    Path caller = write("caller", "{spark: wrong(x)}");
    Path other = write("other", "{spark: x}");

    assertThat(reasons(translate()))
        .containsExactly(
            "wrong.yaml:2: n.wrong(int) is not translated to trino: the translation did not pass in both engines\n  They disagree.",
            "caller.yaml:2: n.caller(int) is not translated to trino: it calls n.wrong(int), which is not translated either\n  They disagree.");

    assertThat(engines.comparisons).hasSize(2).endsWith("[n.caller(int)]");
    assertThat(List.of(wrong, caller))
        .allSatisfy(file -> assertThat(file).content().doesNotContain("trino"));
    assertThat(other).content().contains("trino: x + 0");
  }

  @Test
  void theOverloadsThatDefaultsMakeAreComparedToo() throws IOException {
    Path file = write("f", "{spark: x}");
    change(file, "type: int", "type: int, default: 13");

    assertThat(translate().left().keySet()).hasSize(1);
    assertThat(engines.comparisons).containsExactly("[n.f(int), n.f()]");
  }

  @Test
  void anEditedBodyIsNeverOverwrittenAndADeletedOneComesBack() throws IOException {
    Path file = write("f", "{spark: x}");
    translate();
    change(file, "{spark: x, trino: x + 0}", "{spark: x * 2, trino: x + x}");

    assertThat(translate().written()).isEmpty();

    change(file, ", trino: x + x", "");
    translate();
    assertThat(file)
        .content()
        .contains("{spark: x * 2, trino: x * 2 + 0}")
        .containsOnlyOnce("translated-from");
  }

  @Test
  void aDryRunComparesAndWritesNothing() throws IOException {
    Path file = write("f", "{spark: x}");

    assertThat(run(true).written()).hasSize(1);

    assertThat(engines.comparisons).hasSize(1);
    assertThat(file).hasContent(Workspace.scalar("{spark: x}"));
  }

  @Test
  void aSaveDuringTheRunIsNotLost() throws IOException {
    Path file = write("f", "{spark: x}");
    engines.meanwhile = () -> assertThatNoException().isThrownBy(() -> write("f", "{spark: -x}"));

    assertThat(reasons(translate())).singleElement().asString().contains("changed in the meantime");
    assertThat(file).hasContent(Workspace.scalar("{spark: -x}"));
  }

  @Test
  void aJsonSourceIsNamedAndStartsNoEngine() throws IOException {
    workspace.write(
        "n/f.json",
        FunctionMetadataParser.toJson(
            FunctionDraft.of("n.f() int").in("spark").is("1").metadata()));

    assertThat(reasons(translate())).singleElement().asString().contains("only a YAML source");
    assertThat(engines.loads).isEmpty();
  }

  @Test
  void aDryRunShowsTheSqlOfAllButSecureFunctions() throws IOException {
    write("f", "{trino: upper(x)}");
    workspace.write("n/g.yaml", "secure: true\n" + Workspace.scalar("{spark: saffron}"));
    StringWriter text = new StringWriter();

    run(true, Difference.UNICODE_CASE).print(new PrintWriter(text), true);

    assertThat(text)
        .hasToString(
            """
            translate n.f(int) to spark
              accept unicode-case
                upper(x) + 0
            translate n.g(int) to trino
                the function is secure, so its SQL is not shown
            """);
  }

  @Test
  void theCommandStartsNoEngineForWrongArgumentsOrWithNothingToDo() throws IOException {
    write("f", "x");
    write("g", "{spark: x}");
    Path folder = workspace.sources();

    assertThat(Workspace.run("translate", folder, "--accept", "case").failed())
        .contains("--accept takes all or one of unicode-case, ");
    assertThat(Workspace.run("translate", folder, "--only", "h").failed())
        .contains("matches no function");
    assertThat(Workspace.run("translate", folder, "--only", "f"))
        .isEqualTo(new Workspace.Result(0, "0 translated, 0 refreshed, 0 left.\n", ""));
  }

  private Path write(String name, String sql) throws IOException {
    return workspace.write("n/" + name + ".yaml", Workspace.scalar(sql));
  }

  private TranslationReport translate(Difference... accepted) throws IOException {
    return run(false, accepted);
  }

  private TranslationReport run(boolean dryRun, Difference... accepted) throws IOException {
    List<Translator> translators = List.of(new Copier(Dialect.SPARK), new Copier(Dialect.TRINO));
    return new LibraryTranslator(engines, translators, Set.of(accepted))
        .translate(Sources.readWithStale(workspace.sources(), warning -> {}), job -> true, dryRun);
  }

  private List<String> reasons(TranslationReport report) {
    return report.left().values().stream()
        .map(problem -> problem.toString().replace(workspace.sources() + "/n/", ""))
        .toList();
  }

  private static void change(Path file, String old, String changed) throws IOException {
    Files.writeString(file, Files.readString(file).replace(old, changed));
  }
}
