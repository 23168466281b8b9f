package dev.icebergudf.rest.http;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.util.concurrent.UncheckedExecutionException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

/** A load through a Guava cache, whose failure reaches each waiting caller unwrapped. */
public final class SharedLoad {
  private SharedLoad() {}

  public static <K, V> V get(Cache<K, V> cache, K key, Supplier<V> loader) {
    try {
      return cache.get(key, loader::get);
    } catch (ExecutionException | UncheckedExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    }
  }
}
