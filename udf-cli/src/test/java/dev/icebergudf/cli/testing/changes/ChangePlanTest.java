package dev.icebergudf.cli.testing.changes;

import static dev.icebergudf.cli.Workspace.scalar;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.syntax.SharedParsers;
import dev.icebergudf.cli.testing.verifier.FakeEngine;
import dev.icebergudf.cli.testing.verifier.VersionReport;
import dev.icebergudf.cli.testing.verifier.VersionVerifier;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In the fake engines, every function has the answers that one lambda gives for its version. */
class ChangePlanTest implements VersionVerifier.Store {
  private final FakeEngine trino = new FakeEngine(Dialect.TRINO);
  private final FakeEngine spark = new FakeEngine(Dialect.SPARK);
  private boolean isPublishedServed;
  private Predicate<FunctionIdentifier> wanted = name -> true;
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Override
  public <T> T whileServed(Supplier<T> statement) {
    isPublishedServed = true;
    try {
      return statement.get();
    } finally {
      isPublishedServed = false;
    }
  }

  @Test
  void showsTheOneInputThatAnEditAffectsAmongManyConstants() throws IOException {
    String body =
        IntStream.range(100, 300)
            .mapToObj(i -> "WHEN x > " + i * 1009 + " THEN " + i)
            .collect(joining(" ", "CASE ", " END"));
    workspace.publishScalar("n/f.yaml", body);
    workspace.write("n/f.yaml", scalar(body.replace("> 252250", ">= 252250")));
    trino.function = x -> x == 252_250 && !isPublishedServed ? 0 : x;
    spark.function = trino.function;

    VersionReport answers = effects().get(0).answers();
    assertThat(answers.summary()).isEqualTo("1 of 200 changed");
    assertThat(answers.calls())
        .containsExactly(
            new VersionReport.ChangedCall(
                "n.f(252250)", List.of("Published gave 252250", "New       gave 0")));
  }

  @Test
  void takesInputsFromThePublishedBodyTooAndNamesTheEngineThatChanges() throws IOException {
    workspace.publishScalar("n/f.yaml", "IF(x = 777777, 0, x)");
    workspace.write("n/f.yaml", scalar("x"));
    spark.function = x -> x == 777_777 && isPublishedServed ? 0 : x;

    VersionReport answers = effects().get(0).answers();
    assertThat(answers.summary())
        .matches("none of \\d+ changed in Trino; 1 of \\d+ changed in Spark");
    assertThat(answers.calls())
        .map(VersionReport.ChangedCall::call)
        .containsExactly("n.f(777777) in Spark");
  }

  @Test
  void namesEachChangeAndEachCallerAndLeavesTheStoreAlone() throws IOException {
    String second =
        "  - {parameters: [{name: x, type: %s}, {name: y, type: int}], returns: int, sql: y}\n";
    workspace.write("n/f.yaml", scalar("x") + second.formatted("date"));
    workspace.write("n/caller.yaml", scalar("f(x)"));
    workspace.write("m/far.yaml", scalar("n.caller(x)"));
    workspace.write("n/documented.yaml", scalar("x"));
    Path deleted = workspace.write("n/gone.yaml", scalar("f(x)"));
    workspace.publish().succeeded();
    Map<Path, String> stored = workspace.storeFiles();
    assertThat(effects()).isEmpty();

    workspace.write(
        "n/f.yaml",
        scalar("{trino: x + 0, spark: x}")
            + "    on-null-input: return-null\n"
            + second.formatted("string"));
    workspace.write(
        "n/documented.yaml",
        "doc: New.\nowner: finance\n" + scalar("x") + "    deterministic: true");
    Files.delete(deleted);

    assertThat(effects())
        .map(
            each ->
                each.subject()
                    + ": "
                    + each.describe(name -> name)
                    + ": "
                    + each.answers().summary())
        .containsExactly(
            "m.far(int): calls n.caller: none of 200 changed",
            "n.caller(int): calls n.f: none of 200 changed",
            "n.f(int): Trino body, on-null-input: none of 200 changed",
            "n.f(string,int): new: ",
            "n.f(date,int): removed: ",
            "n.gone: no source, but stays until it is dropped: ",
            "n.gone(int): calls n.f: none of 200 changed");
    assertThat(workspace.storeFiles()).isEqualTo(stored);

    wanted = name -> name.name().equals("far");
    assertThat(effects()).map(Effect::subject).containsExactly("m.far(int)");
  }

  @Test
  void aChangeOfASecureBodyIsCountedAndNotShownEvenOnceItIsOpen() throws IOException {
    workspace.write("n/f.yaml", "secure: true\n" + scalar("IF(x = 31337, 4242, x)"));
    workspace.publishScalar("n/g.yaml", "f(x)");
    workspace.write("n/f.yaml", scalar("x"));
    trino.function = x -> x == 31_337 && isPublishedServed ? 4_242 : x;
    spark.function = trino.function;

    assertThat(effects())
        .hasSize(2)
        .allSatisfy(
            each -> {
              assertThat(each.answers().outcome()).isEqualTo(VersionReport.Outcome.CHANGED);
              assertThat(each.toString())
                  .contains("secure, so none is shown")
                  .doesNotContain("31337", "4242");
            });
  }

  @Test
  void saysWhenTheInputsProveLittle() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    workspace.write("n/f.yaml", scalar("-x"));
    trino.function = x -> null;
    spark.function = trino.function;

    assertThat(effects().get(0).answers().summary())
        .isEqualTo("none of 200 changed (only 0 gave a value)");
  }

  @Test
  void aDamagedFunctionIsNotTakenForANewOne() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    Files.writeString(workspace.currentFile("n.f"), "{");

    assertThat(effects()).map(Effect::cause).containsExactly("damaged in the store");
  }

  @Test
  void theCommandRefusesAMissingStoreBeforeItStartsAnEngine() throws IOException {
    workspace.write("n/f.yaml", scalar("x"));

    assertThat(Workspace.run("test", workspace.sources(), "--against", workspace.store()).failed())
        .contains(workspace.store().toString())
        .doesNotContain("Starting");
    assertThat(workspace.store()).doesNotExist();
  }

  private List<Effect> effects() throws IOException {
    try (FunctionStore store = StoreLocation.parse(workspace.location()).open()) {
      return new ChangePlan(
              Baseline.read(store),
              Sources.read(workspace.sources()),
              wanted,
              List.of(Dialect.TRINO),
              SharedParsers.PARSERS)
          .run(List.of(trino.session(), spark.session()), this);
    }
  }
}
