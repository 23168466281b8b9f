package dev.icebergudf.sandbox.process;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Starts JVMs in a scratch folder. When it is closed, or this process ends, it stops them and
 * deletes the folder, unless an error has pointed to a log there.
 */
public final class Launcher implements AutoCloseable {
  /** The only address on which a child listens. */
  public static final String LOOPBACK = "127.0.0.1";

  private static final List<String> FLAGS =
      List.of(
          // Standard output carries replies, so the JVM must not write there.
          "-XX:+DisplayVMOutputToStderr",
          "-Xlog:disable",
          "-Xlog:all=warning:stderr",
          // The JVM ends before the optimizing compiler could pay for itself.
          "-XX:TieredStopAtLevel=1",
          // Without that compiler the default is 48 MB, which is little for an engine.
          "-XX:ReservedCodeCacheSize=256m",
          // Loading the classes would otherwise set off one collection after another.
          "-XX:MetaspaceSize=256m",
          "-Dfile.encoding=UTF-8",
          "-Duser.timezone=UTC");

  /**
   * A JVM to start.
   *
   * @param flags these come after the launcher's own, and so override them
   * @param main a class in the {@code child} package
   */
  public record Jvm(String title, Path jdk, List<String> flags, List<Path> jars, String main) {}

  private final Path folder = Files.createTempDirectory("iceberg-udf-").toAbsolutePath();

  private final MavenFetcher fetcher;
  private final Thread stopAtExit = new Thread(this::stop);
  private final List<ChildProcess> children = new ArrayList<>();
  private boolean stopped;

  /** The consumer takes a line about each download. */
  public Launcher(Consumer<String> progress) throws IOException {
    fetcher = new MavenFetcher(Installation.cache().resolve("engines"), progress);
    Runtime.getRuntime().addShutdownHook(stopAtExit);
  }

  /** Finds a JDK that an engine runs on. The error names the given program as needing it. */
  public static Path findJdk(String program, Dialect dialect) throws IOException {
    return JdkFinder.onThisMachine().find(program, EngineRelease.jdks(dialect));
  }

  public Path folder() {
    return folder;
  }

  /** Returns the jars that the artifacts need at run time, in class path order. */
  public List<Path> fetch(Artifacts artifacts) throws IOException {
    return fetcher.jars(artifacts);
  }

  /** Starts a JVM in a working folder of its own, without waiting for it to be ready. */
  public synchronized ChildProcess start(Jvm jvm, Path home) throws IOException {
    if (stopped) {
      throw new EngineException(jvm.title() + " was stopped");
    }

    List<String> command = new ArrayList<>(List.of(jvm.jdk().resolve("bin/java").toString()));
    command.addAll(FLAGS);
    command.add("-Djava.io.tmpdir=" + home);
    if ("Linux".equals(System.getProperty("os.name"))) {
      // It saves page faults while the heap grows. Other systems do not know the flag.
      command.add("-XX:+UseTransparentHugePages");
    }
    command.addAll(jvm.flags());
    command.add("dev.icebergudf.sandbox.child." + jvm.main());
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    String classPath =
        Joiner.on(File.pathSeparator)
            .join(Iterables.concat(List.of(Installation.code()), jvm.jars()));
    builder.environment().putAll(Map.of("CLASSPATH", classPath, "SPARK_LOCAL_IP", LOOPBACK));
    ChildProcess child = new ChildProcess(jvm.title(), builder, home.resolve("log"));
    children.add(child);
    return child;
  }

  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(stopAtExit);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private synchronized void stop() {
    boolean keepLogs = children.stream().anyMatch(ChildProcess::failed);
    stopped = true;
    children.forEach(ChildProcess::close);
    try {
      if (!keepLogs && Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
