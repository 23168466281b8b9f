package dev.icebergudf.server.store;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** Overlaps reads or writes, each of which mostly waits for a disk or for S3. */
public final class Parallel {
  private static final int THREADS = 16;

  /** The work on one item. */
  public interface Task<T, R> {
    R apply(T item) throws IOException;
  }

  /** Work on one item that has no result. */
  public interface Action<T> {
    void apply(T item) throws IOException;
  }

  private Parallel() {}

  /** The results, in order. After a failure no task is begun, and those under way are awaited. */
  public static <T, R> List<R> map(Collection<T> items, Task<T, R> task) throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    AtomicBoolean failed = new AtomicBoolean();
    List<Callable<Optional<R>>> calls = new ArrayList<>();
    for (T item : items) {
      calls.add(
          () -> {
            try {
              return failed.get() ? Optional.empty() : Optional.of(task.apply(item));
            } catch (IOException | RuntimeException e) {
              failed.set(true);
              throw e;
            }
          });
    }
    try {
      List<R> results = new ArrayList<>();
      for (Future<Optional<R>> result : threads.invokeAll(calls)) {
        result.get().ifPresent(results::add);
      }
      return results;
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      threads.shutdown();
    }
  }

  public static <T> void forEach(Collection<T> items, Action<T> action) throws IOException {
    map(
        items,
        item -> {
          action.apply(item);
          return item;
        });
  }
}
