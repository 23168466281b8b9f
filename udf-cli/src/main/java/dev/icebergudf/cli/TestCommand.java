package dev.icebergudf.cli;

import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.source.Sources;
import dev.icebergudf.cli.testing.TestReport;
import dev.icebergudf.cli.testing.TestRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run the sources' tests in real Trino and real Spark.")
@SuppressWarnings("NullAway.Init")
final class TestCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds <namespace>/<name>.yaml or .json.")
  private Path folder;

  @Option(names = "--engine", paramLabel = "trino|spark", description = "Test in this engine only.")
  private Set<EngineKind> engines = EnumSet.allOf(EngineKind.class);

  @Option(
      names = "--junit-xml",
      paramLabel = "FILE",
      description = "Also write a JUnit XML report.")
  private @Nullable Path junitXml;

  @Mixin private Warnings warnings = new Warnings();

  @Override
  void run(PrintWriter out) throws IOException, InterruptedException {
    if (junitXml != null && Files.isDirectory(junitXml)) {
      throw new IOException(junitXml + " is a folder; --junit-xml takes a file");
    }
    TestReport report =
        new TestRun(Sources.read(folder, warnings), commandLine().getErr()::println).run(engines);
    report.print(out);
    if (junitXml != null) {
      report.writeJunitXml(junitXml);
    }
    if (report.failed()) {
      throw new IllegalStateException("some tests of " + folder + " failed");
    }
    warnings.failIfStrict();
  }
}
