package dev.icebergudf.sandbox.process;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** Starts the JVMs of one sandbox, and stops them all. */
public final class Launcher implements AutoCloseable {
  /** The only address on which a child listens. */
  public static final String LOOPBACK = "127.0.0.1";

  private static final String PACKAGE = "dev.icebergudf.sandbox";

  /** The file, in a child's working folder, from which it reads its settings. */
  private static final String SETTINGS = "config.properties";

  private static final List<String> SHORT_LIVED =
      List.of(
          // The JVM ends before the optimizing compiler could pay for itself.
          "-XX:TieredStopAtLevel=1",
          // Without that compiler the default is 48 MB, which is little for an engine.
          "-XX:ReservedCodeCacheSize=256m",
          // Loading the classes would otherwise set off one collection after another.
          "-XX:MetaspaceSize=256m");

  /** Fewer page faults while the heap grows. Only Linux knows this flag. */
  private static final List<String> HUGE_PAGES =
      "Linux".equals(System.getProperty("os.name"))
          ? List.of("-XX:+UseTransparentHugePages")
          : List.of();

  /**
   * A JVM to start.
   *
   * @param main a class in the {@code child} package
   */
  public record Jvm(String title, Path jdk, List<String> flags, List<Path> jars, String main) {}

  private final Path classes;
  private final List<ChildProcess> children = new ArrayList<>();
  private boolean closed;

  /**
   * Copies the children's classes to a folder. This program's own jar would bring its libraries
   * onto an engine's class path.
   */
  public Launcher(Path classes) throws IOException {
    this.classes = classes;
    Path code = Installation.code();
    if (Files.isDirectory(code)) {
      copyPackage(code);
    } else {
      try (FileSystem jar = FileSystems.newFileSystem(code)) {
        copyPackage(jar.getPath("/"));
      }
    }
  }

  /** Starts a JVM in a folder of its own, without waiting for it to be ready. */
  public synchronized ChildProcess start(
      Jvm jvm, Path folder, Map<String, String> settings, boolean fullJit) throws IOException {
    if (closed) {
      throw new EngineException(jvm.title() + " was stopped");
    }
    write(folder.resolve(SETTINGS), settings);
    List<String> command = new ArrayList<>();
    command.add(jvm.jdk().resolve("bin/java").toString());
    // Standard output carries replies, so the JVM must not write there.
    command.addAll(
        List.of("-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Xlog:all=warning:stderr"));
    command.addAll(
        List.of("-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-Djava.io.tmpdir=" + folder));
    command.add("-Dconfig=" + SETTINGS);
    if (!fullJit) {
      command.addAll(SHORT_LIVED);
      command.addAll(HUGE_PAGES);
    }
    command.addAll(jvm.flags());
    command.add(PACKAGE + ".child." + jvm.main());

    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("SPARK_LOCAL_IP", LOOPBACK);
    builder
        .environment()
        .put(
            "CLASSPATH",
            Stream.concat(Stream.of(classes), jvm.jars().stream())
                .map(Path::toString)
                .collect(joining(File.pathSeparator)));
    ChildProcess child = new ChildProcess(jvm.title(), builder, folder.resolve("log"));
    children.add(child);
    return child;
  }

  public synchronized boolean anyFailed() {
    return children.stream().anyMatch(ChildProcess::failed);
  }

  @Override
  public synchronized void close() {
    closed = true;
    children.forEach(ChildProcess::close);
  }

  public static void write(Path file, Map<String, String> settings) throws IOException {
    Properties properties = new Properties();
    properties.putAll(settings);
    MoreFiles.createParentDirectories(file);
    try (OutputStream out = Files.newOutputStream(file)) {
      properties.store(out, null);
    }
  }

  private void copyPackage(Path root) throws IOException {
    String packagePath = PACKAGE.replace('.', '/');
    Files.createDirectories(classes.resolve(packagePath));
    try (Stream<Path> files = Files.walk(root.resolve(packagePath))) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, classes.resolve(root.relativize(file).toString()));
      }
    }
  }
}
