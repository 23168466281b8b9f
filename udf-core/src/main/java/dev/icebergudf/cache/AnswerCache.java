package dev.icebergudf.cache;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.NotAuthenticatedException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The answers that all queries share, kept apart by user. Requests run on this cache's threads, so
 * that a query which gives up or is cancelled does not fail the others that wait with it.
 */
final class AnswerCache implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FunctionCache.class);

  /** What an entry weighs before its content, which bounds the number of remembered misses. */
  private static final int ENTRY_WEIGHT = 1024;

  private static final int MAX_THREADS = 64;
  private static final int MAX_QUEUED = 10_000;

  /** Times are the ticker's: the answer is given until {@code dueAt} with no new request. */
  private record Entry<T>(Answer<T> answer, long askedAt, long dueAt, int weight) {}

  private final String name;
  private final FunctionCatalog catalog;
  private final long ttl;
  private final long maxAge;
  private final Ticker ticker;
  private final Cache<CacheKey<?>, Entry<?>> entries;
  private final ThreadPoolExecutor requests;

  /** Guarded by this, as are all writes to {@link #entries}. */
  private final Map<CacheKey<?>, CompletableFuture<?>> inFlight = new HashMap<>();

  private final LongAdder loads = new LongAdder();
  private final LongAdder failures = new LongAdder();
  private final LongAdder hits = new LongAdder();
  private final LongAdder staleAnswers = new LongAdder();

  AnswerCache(
      String name, FunctionCatalog catalog, CacheSettings settings, Ticker ticker, long capacity) {
    this.name = name;
    this.catalog = catalog;
    this.ttl = settings.ttl().toNanos();
    this.maxAge = ttl + settings.maxStaleness().toNanos();
    this.ticker = ticker;
    this.entries =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1) // Guava divides the capacity among its segments.
            .ticker(ticker)
            .expireAfterWrite(Duration.ofNanos(maxAge))
            .maximumWeight(capacity)
            .<CacheKey<?>, Entry<?>>weigher((key, entry) -> entry.weight())
            .build();
    this.requests =
        new ThreadPoolExecutor(
            MAX_THREADS,
            MAX_THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(MAX_QUEUED),
            new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat("iceberg-udf-load-%d")
                .build());
    requests.allowCoreThreadTimeOut(true);
  }

  /** The answer that can be given with no request, if there is one. */
  <T> Optional<Answer<T>> current(CacheKey<T> key) {
    Entry<T> entry = entry(key);
    if (entry == null || ticker.read() - entry.dueAt() >= 0) {
      return Optional.empty();
    }
    (entry.answer().outage() == null ? hits : staleAnswers).increment();
    LOG.debug("Catalog {}: cache hit for {}", name, key.lookup());
    return Optional.of(entry.answer());
  }

  /** Asks the catalog, unless the same lookup is already on its way or has just come back. */
  @SuppressWarnings("unchecked") // A CacheKey<T> maps to an answer of T.
  synchronized <T> CompletableFuture<Answer<T>> request(CacheKey<T> key) {
    if (requests.isShutdown()) {
      throw closed();
    }
    Optional<Answer<T>> arrived = current(key);
    if (arrived.isPresent()) {
      return CompletableFuture.completedFuture(arrived.get());
    }
    if (inFlight.containsKey(key)) {
      hits.increment();
      return (CompletableFuture<Answer<T>>) inFlight.get(key);
    }
    CompletableFuture<Answer<T>> request = new CompletableFuture<>();
    try {
      requests.execute(new Task<>(request, () -> load(key, request)));
    } catch (RejectedExecutionException e) {
      failures.increment();
      String message =
          "Function catalog %s is unavailable: %d requests are waiting for it"
              .formatted(name, MAX_QUEUED);
      return CompletableFuture.completedFuture(
          Answer.failed(new CatalogUnavailableException(message, null)));
    }
    if (ttl > 0) {
      inFlight.put(key, request);
    }
    return request;
  }

  /** What to answer in an outage: the last answer while it is young enough, else the failure. */
  <T> Answer<T> fallback(CacheKey<T> key, CatalogUnavailableException outage) {
    Entry<T> entry = entry(key);
    if (entry == null || ticker.read() - entry.askedAt() >= maxAge) {
      return Answer.failed(outage);
    }
    staleAnswers.increment();
    return entry.answer().staleBecause(outage);
  }

  /** Forgets answers, and those still on their way, which may predate the caller's change. */
  synchronized void invalidate(Predicate<CacheKey<?>> which) {
    inFlight.keySet().removeIf(which);
    entries.asMap().keySet().removeIf(which);
  }

  CacheStatistics statistics() {
    return new CacheStatistics(
        loads.sum(), failures.sum(), hits.sum(), staleAnswers.sum(), entries.size());
  }

  @Override
  public synchronized void close() {
    for (Runnable queued : requests.shutdownNow()) {
      ((Task<?>) queued).request().complete(Answer.failed(closed()));
    }
    invalidate(key -> true);
  }

  private FunctionCatalogException closed() {
    return new FunctionCatalogException("Function catalog " + name + " is closed");
  }

  /** A request that waits for a thread. */
  private record Task<T>(CompletableFuture<Answer<T>> request, Runnable load) implements Runnable {
    @Override
    public void run() {
      load.run();
    }
  }

  private <T> void load(CacheKey<T> key, CompletableFuture<Answer<T>> request) {
    try {
      long askedAt = ticker.read();
      Answer<T> answer = ask(key);
      long size = answer.value() == null || ttl == 0 ? 0 : key.lookup().size(answer.value());
      int weight = Ints.saturatedCast(ENTRY_WEIGHT + size);
      settle(key, request, new Entry<>(answer, askedAt, askedAt + ttl, weight));
      request.complete(answer);
    } catch (Throwable e) {
      synchronized (this) {
        inFlight.remove(key, request);
      }
      request.completeExceptionally(e);
    }
  }

  private <T> Answer<T> ask(CacheKey<T> key) {
    loads.increment();
    try {
      T value = key.lookup().ask(key.user().map(catalog::forUser).orElse(catalog));
      LOG.debug("Catalog {}: loaded {}", name, key.lookup());
      return Answer.of(value);
    } catch (FunctionCatalogException e) {
      Answer<T> answer = Answer.failed(e);
      if (answer.isMissing()) {
        LOG.debug("Catalog {}: {}", name, e.getMessage());
      } else {
        failures.increment();
        LOG.warn("Catalog {}: could not load {}: {}", name, key.lookup(), e.getMessage());
      }
      return answer;
    } catch (RuntimeException e) {
      failures.increment();
      LOG.error("Catalog {}: could not load {}", name, key.lookup(), e);
      return Answer.failed(
          new FunctionCatalogException("Could not load " + key.lookup() + ": " + e, e));
    }
  }

  private synchronized <T> void settle(
      CacheKey<T> key, CompletableFuture<?> request, Entry<T> entry) {
    if (!inFlight.remove(key, request)) {
      return;
    }
    FunctionCatalogException failure = entry.answer().failure();
    if (entry.answer().isDefinite()) {
      entries.put(key, entry);
    } else if (failure instanceof CatalogUnavailableException outage) {
      keepStale(key, outage);
    } else if (failure instanceof NotAuthenticatedException) {
      entries.asMap().keySet().removeIf(other -> other.user().equals(key.user()));
    } else {
      entries.invalidate(key);
    }
  }

  /** Gives the last answer for up to another TTL, so that not every query waits on the outage. */
  private <T> void keepStale(CacheKey<T> key, CatalogUnavailableException outage) {
    Entry<T> last = entry(key);
    long now = ticker.read();
    long left = last == null ? 0 : maxAge - (now - last.askedAt());
    if (last == null || left <= 0) {
      entries.invalidate(key);
      return;
    }
    LOG.warn(
        "Catalog {}: giving a stale answer for {}, for at most {} s more",
        name,
        key.lookup(),
        left / 1_000_000_000);
    Answer<T> stale = last.answer().staleBecause(outage);
    entries.put(key, new Entry<>(stale, last.askedAt(), now + Math.min(ttl, left), last.weight()));
  }

  @SuppressWarnings("unchecked") // A CacheKey<T> maps to an answer of T.
  private <T> @Nullable Entry<T> entry(CacheKey<T> key) {
    return (Entry<T>) entries.getIfPresent(key);
  }
}
