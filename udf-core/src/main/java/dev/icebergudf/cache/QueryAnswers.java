package dev.icebergudf.cache;

import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionCatalogException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The answers that one query has had, which it keeps to its end, and the time that it has lost to
 * an unavailable catalog. Once that time is up the query makes no more requests.
 */
final class QueryAnswers {
  private static final Logger LOG = LoggerFactory.getLogger(FunctionCache.class);
  private static final int PARALLEL_REQUESTS = 32;

  private final String catalogName;
  private final AnswerCache shared;
  private final Optional<CatalogUser> user;
  private final Duration maxWait;

  // All guarded by this. A query's threads take turns to wait, so lost time is counted once.
  private final Map<Lookup<?>, Answer<?>> answers = new HashMap<>();
  private long lostNanos;
  private @Nullable CatalogUnavailableException lastOutage;

  QueryAnswers(
      String catalogName, AnswerCache shared, Optional<CatalogUser> user, Duration maxWait) {
    this.catalogName = catalogName;
    this.shared = shared;
    this.user = user;
    this.maxWait = maxWait;
  }

  @SuppressWarnings("unchecked") // A Lookup<T> maps to an answer of T.
  synchronized <T> Answer<T> get(Lookup<T> lookup) {
    if (!answers.containsKey(lookup)) {
      fetch(List.of(lookup));
    }
    return (Answer<T>) Objects.requireNonNull(answers.get(lookup));
  }

  /** Gets the answers to distinct lookups in parallel, so that {@link #get} need not wait. */
  synchronized <T> void fetch(List<? extends Lookup<T>> lookups) {
    Iterator<? extends Lookup<T>> unasked = lookups.iterator();
    Map<CacheKey<T>, CompletableFuture<Answer<T>>> pending = new HashMap<>();
    BlockingQueue<CacheKey<T>> finished = new LinkedBlockingQueue<>();
    while (unasked.hasNext() || !pending.isEmpty()) {
      if (unasked.hasNext() && pending.size() < PARALLEL_REQUESTS) {
        CacheKey<T> key = new CacheKey<>(user, unasked.next());
        if (!answerWithoutRequest(key)) {
          pending.put(key, shared.request(key).whenComplete((answer, e) -> finished.add(key)));
        }
      } else {
        awaitOne(pending, finished);
      }
    }
  }

  private <T> boolean answerWithoutRequest(CacheKey<T> key) {
    if (answers.containsKey(key.lookup())) {
      return true;
    }
    Optional<Answer<T>> answer = shared.current(key);
    if (answer.isEmpty() && lostNanos >= maxWait.toNanos()) {
      answer = Optional.of(shared.fallback(key, outOfTime()));
    }
    answer.ifPresent(found -> answers.put(key.lookup(), found));
    return answer.isPresent();
  }

  /** Takes the next answer to arrive or, if the query's time runs out first, gives up on all. */
  private <T> void awaitOne(
      Map<CacheKey<T>, CompletableFuture<Answer<T>>> pending, BlockingQueue<CacheKey<T>> finished) {
    long start = System.nanoTime();
    CacheKey<T> key;
    try {
      key = finished.poll(maxWait.toNanos() - lostNanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FunctionCatalogException("Interrupted while waiting for catalog " + catalogName, e);
    }
    if (key == null) {
      lostNanos = maxWait.toNanos();
      CatalogUnavailableException outage = outOfTime();
      LOG.warn("{}; it gets stale answers where there are any", outage.getMessage());
      pending.keySet().forEach(late -> answers.put(late.lookup(), shared.fallback(late, outage)));
      pending.clear();
      return;
    }
    Answer<T> answer = Objects.requireNonNull(pending.remove(key)).join();
    if (!answer.isDefinite()) {
      lostNanos += System.nanoTime() - start;
    }
    if (answer.failure() instanceof CatalogUnavailableException outage) {
      lastOutage = outage;
      answer = shared.fallback(key, outage);
    }
    answers.put(key.lookup(), answer);
  }

  private CatalogUnavailableException outOfTime() {
    String message =
        "Function catalog %s is unavailable: the query timed out after waiting %d ms (max-wait)"
            .formatted(catalogName, maxWait.toMillis());
    return new CatalogUnavailableException(
        lastOutage == null ? message : message + ". " + lastOutage.getMessage(), lastOutage);
  }
}
