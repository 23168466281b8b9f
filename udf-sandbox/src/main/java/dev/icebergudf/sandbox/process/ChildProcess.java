package dev.icebergudf.sandbox.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A JVM that we started. Requests go to its standard input and replies come from its standard
 * output, as serialized objects. The first reply is a string, which says that it is ready. It halts
 * when its input closes, so it cannot outlive this process, even after {@code kill -9}.
 */
public final class ChildProcess implements AutoCloseable {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(10);

  /** A read of a pipe has no time limit, so another thread makes it. */
  private static final ExecutorService READERS =
      Executors.newCachedThreadPool(new ThreadFactoryBuilder().setDaemon(true).build());

  private final String title;
  private final Process process;
  private final Path log;
  private final ObjectOutputStream requests;
  private @Nullable ObjectInputStream replies;
  private @Nullable String greeting;
  private volatile boolean failed;

  ChildProcess(String title, ProcessBuilder command, Path log) throws IOException {
    this.title = title;
    this.log = log;
    process = command.redirectError(log.toFile()).start();
    requests = new ObjectOutputStream(process.getOutputStream());
  }

  public long pid() {
    return process.pid();
  }

  /** Waits for the first reply, unless it has come, and returns it. */
  public synchronized String awaitReady() {
    if (greeting == null) {
      greeting = (String) reply(START_TIMEOUT);
    }
    return greeting;
  }

  /** The time limit starts once the process is ready. */
  public synchronized Object ask(String request, Duration timeout) {
    awaitReady();
    try {
      requests.writeObject(request);
      requests.reset();
      requests.flush();
    } catch (IOException e) {
      throw fail("has stopped");
    }
    return reply(timeout);
  }

  /** Stops the process, and returns an exception that points to its log. */
  public EngineException fail(String what) {
    failed = true;
    close();
    return new EngineException("%s %s: see %s".formatted(title, what, log));
  }

  public EngineException timedOut(Duration timeout) {
    return fail("gave no answer in " + timeout.toSeconds() + " s, and was stopped");
  }

  public EngineException interrupted() {
    close();
    Thread.currentThread().interrupt();
    return new EngineException(title + " was interrupted");
  }

  /** Whether a message has pointed to the log. */
  boolean failed() {
    return failed;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private Object reply(Duration timeout) {
    try {
      return READERS.submit(this::read).get(timeout.toMillis(), MILLISECONDS);
    } catch (TimeoutException e) {
      throw timedOut(timeout);
    } catch (ExecutionException e) {
      throw fail("has stopped");
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private Object read() throws IOException, ClassNotFoundException {
    if (replies == null) {
      replies = new ObjectInputStream(process.getInputStream());
    }
    return replies.readObject();
  }
}
