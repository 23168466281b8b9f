package dev.icebergudf.sandbox.parser;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.process.JdkFinder;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.process.MavenFetcher;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** An engine's own SQL parser, in a child process that starts no engine and opens no port. */
public final class ParserProcess implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  /** The stack is deeper than an engine's, so no text that one takes is too deep here. */
  private static final List<String> FLAGS = List.of("-Xmx1g", "-Xss16m", "-XX:+UseSerialGC");

  private final Path folder;
  private final ChildProcess process;
  private final Thread cleanUpAtExit = new Thread(this::cleanUp);
  private boolean ready;

  private ParserProcess(Launcher.Jvm jvm) throws IOException {
    folder = Files.createTempDirectory("iceberg-udf-parser-").toAbsolutePath();
    process = new Launcher(folder.resolve("classes")).start(jvm, folder, Map.of(), false);
    Runtime.getRuntime().addShutdownHook(cleanUpAtExit);
  }

  /**
   * Fetches a parser and starts it, without waiting for it to be ready.
   *
   * @param progress takes a line about each download
   * @throws EngineException if its JDK, Maven or its jars cannot be had
   */
  public static ParserProcess start(Dialect dialect, Consumer<String> progress) {
    String title = dialect.title() + "'s parser";
    try {
      Path jdk = JdkFinder.onThisMachine().find(title, EngineRelease.jdks(dialect));
      MavenFetcher fetcher = new MavenFetcher(Installation.cache().resolve("engines"), progress);
      EngineRelease release = EngineRelease.standard(dialect);
      return new ParserProcess(
          switch (dialect) {
            case TRINO ->
                new Launcher.Jvm(
                    title,
                    jdk,
                    FLAGS,
                    fetcher.jars(Artifacts.trinoParser(release)),
                    "TrinoParserMain");
            case SPARK ->
                new Launcher.Jvm(
                    title, jdk, FLAGS, fetcher.jars(Artifacts.spark(release)), "SparkParserMain");
          });
    } catch (IOException e) {
      throw new EngineException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Gives a tree or a refusal. */
  public ParserReply parse(ParserRule rule, String text) {
    return ask(rule + " " + text);
  }

  /** The first tokens of a text, up to a number. */
  public ParserReply.Tokens tokens(String text, int limit) {
    return (ParserReply.Tokens) ask(limit + " " + text);
  }

  private synchronized ParserReply ask(String request) {
    if (!ready) {
      process.awaitReady();
      ready = true;
    }
    return (ParserReply) process.ask(request, TIMEOUT);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUpAtExit);
      cleanUp();
    } catch (IllegalStateException shuttingDown) {
      // The hook cleans up.
    }
  }

  /** The folder stays only if a message has pointed to the log. */
  private void cleanUp() {
    process.close();
    try {
      if (!process.failed()) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
