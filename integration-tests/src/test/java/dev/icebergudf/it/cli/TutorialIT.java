package dev.icebergudf.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.result.Values;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Follows the tutorial with the archive, from its notebook to its call in Trino and its change. */
@Tag("slow")
class TutorialIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");

  /** Commands that need the default port or the reader's own Spark. The test has its own server. */
  private static final Pattern FOR_THE_READER = Pattern.compile("iceberg-udf serve|:8181");

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  private Path folder;

  @Test
  void eachStepDoesWhatThePageShows() throws IOException, InterruptedException {
    Path bin = CommandRun.unpackArchive(folder.resolve("home")).resolve("bin");
    String page = Files.readString(CommandRun.ROOT.resolve("docs/tutorial.md"));
    List<MatchResult> blocks =
        BLOCK.matcher(page.substring(page.indexOf("## 1."))).results().toList();
    assertThat(blocks).map(block -> block.group(1)).contains("sh", "", "sql");

    String printed = "";
    for (MatchResult block : blocks) {
      String text = block.group(2);
      if (!FOR_THE_READER.matcher(text).find()) {
        switch (block.group(1)) {
          case "sh" -> printed = run(bin, text);
          case "" -> assertThat(printed).contains(text);
          case "sql" -> assertAnswerInTrino(text);
          default -> throw new AssertionError("The test cannot follow this block: " + text);
        }
      }
    }
    assertThat(printed).contains("1 updated", "Rolled back shop.discount");
    assertThat(folder.resolve("report.md"))
        .content()
        .contains(
            "| `shop.price_on(decimal(9,2),date)` | calls `shop.discount` |",
            "CHANGED shop.discount(50.00)");
  }

  /** Every command must succeed, but for those that the page says fail. */
  private String run(Path bin, String commands) throws IOException, InterruptedException {
    String script = commands.replaceAll("(?m)^(.*)# fails$", "if $1; then exit 1; fi");
    return CommandRun.start(
            Path.of("sh"), folder, "-ec", "PATH=$0:$PATH; exec 2>&1\n" + script, bin.toString())
        .expectStatus(0);
  }

  /** Takes a query, a semicolon, and its answer as a comment. */
  private void assertAnswerInTrino(String line) throws IOException {
    String[] parts = line.strip().split("; *-- ", 2);
    try (FunctionServer server =
            FunctionServer.start(folder.resolve("store"), ServerOptions.loopback(0));
        Sandbox sandbox = Sandbox.start(progress -> {})) {
      EngineConfig config = sandbox.configure(EngineRelease.standard(Dialect.TRINO));
      Engine trino = sandbox.start(config.addFunctions(server.uri(), Map.of()));
      assertThat(trino.query(parts[0]).rows().getFirst())
          .map(Values::format)
          .containsExactly(parts[1]);
    }
  }
}
