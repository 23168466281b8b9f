package dev.icebergudf.trinozip;

import dev.icebergudf.sandbox.process.TrinoHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has Maven run the suite of rules, with its generated tests, on an installed Trino. */
record RuleSuite(Checkout checkout, Consumer<String> progress) implements ZipCheck.Suite {
  private static final Pattern RUNNING = Pattern.compile("\\[INFO] Running [\\w.]+\\.(\\w+)");

  @Override
  public TestReports run(TrinoHome home, Path plugin, boolean hasInliner) throws IOException {
    Path folder = checkout.root().resolve("integration-tests/target/failsafe-reports");
    Checkout.clean(folder);
    Path log = checkout.log("check");
    progress.accept("Building the tests, and starting Trino. The log is " + log);
    boolean succeeded = checkout.maven(arguments(home, plugin, hasInliner), log, this::show);

    TestReports reports = TestReports.read(folder);
    if (!reports.failures().isEmpty()) {
      throw new TrinoZipException(
          """
          the zip failed its check on Trino %s, and is as it was.
          %s
          Each test's report is in %s%s"""
              .formatted(
                  home.jars().version(),
                  reports.describeFailures().indent(2).stripTrailing(),
                  folder,
                  hasInliner
                      ? "\nTo run scalars as routines instead, add --spi-only to bin/release --trino-home FOLDER, and check that zip."
                      : ""));
    }
    // A user's own settings can make Maven skip the tests and still succeed.
    if (!succeeded || !reports.hasPassesIn(hasInliner ? "QueryDifferentialIT" : "DifferentialIT")) {
      throw new TrinoZipException("the tests did not all run, so the zip is as it was: see " + log);
    }
    return reports;
  }

  private static List<String> arguments(TrinoHome home, Path plugin, boolean hasInliner) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-Dtrino.home=" + home.folder(),
                "-Dtrino.plugin=" + plugin,
                "-Dengines=trino",
                "-Dit.test=dev/icebergudf/it/rules/*IT",
                "-DexcludedGroups=",
                "-Dtest=None",
                "-Dsurefire.failIfNoSpecifiedTests=false",
                "-Dfailsafe.failIfNoSpecifiedTests=false"));
    if (!hasInliner) {
      arguments.add("-Dgroups=routines");
    }
    arguments.addAll(List.of("-pl", "integration-tests", "-am", "verify"));
    return arguments;
  }

  private void show(String line) {
    Matcher running = RUNNING.matcher(line);
    if (running.matches()) {
      progress.accept("  " + running.group(1));
    }
  }
}
