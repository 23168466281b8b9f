package dev.icebergudf.server.store;

import com.google.common.collect.ContiguousSet;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.iceberg.util.Tasks;

/** Overlaps reads or writes, each of which mostly waits for a disk or for S3. */
public final class Parallel {
  private static final int THREADS = 16;

  /** The work on one item. */
  public interface Task<T, R> {
    R apply(T item) throws IOException;
  }

  private Parallel() {}

  /** After a failure no task is begun, and those under way are awaited. */
  public static <T> void forEach(Iterable<T> items, Tasks.Task<T, IOException> task)
      throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      Tasks.foreach(items).executeWith(threads).stopOnFailure().run(task, IOException.class);
    } finally {
      threads.shutdown();
    }
  }

  /** The results, in the order of the items. */
  public static <T, R> List<R> map(Collection<T> items, Task<T, R> task) throws IOException {
    List<T> inputs = List.copyOf(items);
    Map<Integer, R> results = new ConcurrentSkipListMap<>();
    forEach(
        ContiguousSet.closedOpen(0, inputs.size()), i -> results.put(i, task.apply(inputs.get(i))));
    return List.copyOf(results.values());
  }
}
