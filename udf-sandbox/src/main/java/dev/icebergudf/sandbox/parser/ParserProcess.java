package dev.icebergudf.sandbox.parser;

import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** An engine's own SQL parser, in a child process that starts no engine and opens no port. */
public final class ParserProcess implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  /** The stack is deeper than an engine's, so no text that one takes is too deep here. */
  private static final List<String> FLAGS = List.of("-Xmx1g", "-Xss16m", "-XX:+UseSerialGC");

  private final Launcher launcher;
  private final ChildProcess process;

  private ParserProcess(Dialect dialect, Consumer<String> progress) throws IOException {
    String title = dialect.title() + "'s parser";
    Path jdk = Launcher.findJdk(title, dialect);
    launcher = new Launcher(progress);
    List<Path> jars = launcher.fetch(Artifacts.parser(EngineRelease.standard(dialect)));
    Launcher.Jvm jvm = new Launcher.Jvm(title, jdk, FLAGS, jars, dialect.title() + "ParserMain");
    process = launcher.start(jvm, launcher.folder());
  }

  /**
   * Fetches a parser and starts it, without waiting for it to be ready.
   *
   * @param progress takes a line about each download
   * @throws EngineException if its JDK, Maven or its jars cannot be had
   */
  public static ParserProcess start(Dialect dialect, Consumer<String> progress) {
    try {
      return new ParserProcess(dialect, progress);
    } catch (IOException e) {
      throw new EngineException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Gives a tree or a refusal. */
  public ParserReply parse(ParserRule rule, String text) {
    return (ParserReply) process.ask(rule + " " + text, TIMEOUT);
  }

  /** The first tokens of a text, up to a number. */
  public ParserReply.Tokens tokens(String text, int limit) {
    return (ParserReply.Tokens) process.ask(limit + " " + text, TIMEOUT);
  }

  @Override
  public void close() {
    launcher.close();
  }
}
