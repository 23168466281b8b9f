package dev.icebergudf.rest.http;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalogException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The threads of one client. Work that may block runs here, since neither a name lookup nor a
 * socket can be interrupted, and its caller waits no longer than the deadline. An idle thread ends.
 */
public final class Workers implements AutoCloseable {
  private final ThreadPoolExecutor threads;
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, daemons("iceberg-udf-timer-%d"));

  Workers(int maxThreads) {
    threads =
        new ThreadPoolExecutor(
            maxThreads,
            maxThreads,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            daemons("iceberg-udf-http-%d"));
    threads.allowCoreThreadTimeOut(true);
  }

  /**
   * The result of some work, which is cancelled if it is late.
   *
   * @param what names the work in messages
   * @throws ExecutionException with what the work threw
   */
  public <T> T call(RestOperation operation, String what, Callable<T> work)
      throws ExecutionException {
    FutureTask<T> task = new FutureTask<>(work);
    try {
      threads.execute(task);
      return task.get(operation.nanosLeft(), TimeUnit.NANOSECONDS);
    } catch (RejectedExecutionException | CancellationException e) {
      throw new FunctionCatalogException("The catalog client is closed", e);
    } catch (TimeoutException e) {
      throw new CatalogUnavailableException(
          "The catalog is unavailable: %s timed out after %d ms (%s)"
              .formatted(what, operation.timeout().toMillis(), RestSettings.REQUEST_TIMEOUT),
          null);
    } catch (InterruptedException e) {
      throw interrupted(what, e);
    } finally {
      if (task.cancel(true)) {
        threads.remove(task);
      }
    }
  }

  /** Runs a task later, unless the client is closed first. */
  @SuppressWarnings("FutureReturnValueIgnored") // A task reports its own failures.
  public synchronized void schedule(Duration delay, Runnable task) {
    if (!timer.isShutdown()) {
      timer.schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  static FunctionCatalogException interrupted(String what, InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new FunctionCatalogException(what + " was interrupted", cause);
  }

  @Override
  public synchronized void close() {
    timer.shutdownNow();
    threads.shutdownNow().forEach(queued -> ((Future<?>) queued).cancel(false));
  }

  private static ThreadFactory daemons(String names) {
    return new ThreadFactoryBuilder().setDaemon(true).setNameFormat(names).build();
  }
}
