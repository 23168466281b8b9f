package dev.icebergudf.cache;

import dev.icebergudf.cache.AnswerCache.Key;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionCatalogException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The answers that one query has had, which it keeps to its end, and the time that it has lost to
 * an unavailable catalog. Once that time is up the query makes no more requests.
 */
final class QueryAnswers {
  private final String catalogName;
  private final AnswerCache shared;
  private final Optional<CatalogUser> user;
  private final Duration maxWait;

  // All guarded by this. A query's threads take turns to wait, so lost time is counted once.
  private final Map<Question<?>, Answer<?>> answers = new HashMap<>();
  private final Map<Question<?>, CompletableFuture<?>> started = new HashMap<>();
  private long lostNanos;
  private @Nullable CatalogUnavailableException lastOutage;

  QueryAnswers(
      String catalogName, AnswerCache shared, Optional<CatalogUser> user, Duration maxWait) {
    this.catalogName = catalogName;
    this.shared = shared;
    this.user = user;
    this.maxWait = maxWait;
  }

  /** Sends the question on its way, if it has to be asked, without waiting for the answer. */
  synchronized <T> void start(Question<T> question) {
    if (answers.containsKey(question) || started.containsKey(question)) {
      return;
    }
    Key<T> key = new Key<>(user, question);
    Optional<Answer<T>> current = shared.current(key);
    if (current.isPresent()) {
      answers.put(question, current.get());
    } else if (lostNanos >= maxWait.toNanos()) {
      answers.put(question, shared.fallback(key, outOfTime()));
    } else {
      started.put(question, shared.request(key));
    }
  }

  @SuppressWarnings("unchecked") // A Question<T> maps to an answer of T.
  synchronized <T> Answer<T> get(Question<T> question) {
    start(question);
    var request = (CompletableFuture<Answer<T>>) started.remove(question);
    if (request != null) {
      answers.put(question, await(new Key<>(user, question), request));
    }
    return (Answer<T>) Objects.requireNonNull(answers.get(question));
  }

  private <T> Answer<T> await(Key<T> key, CompletableFuture<Answer<T>> request) {
    long start = System.nanoTime();
    CatalogUnavailableException outage;
    try {
      Answer<T> answer = request.get(maxWait.toNanos() - lostNanos, TimeUnit.NANOSECONDS);
      if (!(answer.failure() instanceof CatalogUnavailableException failure)) {
        return answer;
      }
      outage = failure;
      lastOutage = failure;
    } catch (TimeoutException e) {
      outage = outOfTime();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FunctionCatalogException("Interrupted while loading " + key.question(), e);
    } catch (ExecutionException e) {
      throw new FunctionCatalogException(
          "Could not load " + key.question() + ": " + e.getCause(), e.getCause());
    }
    lostNanos += System.nanoTime() - start;
    return shared.fallback(key, outage);
  }

  private CatalogUnavailableException outOfTime() {
    String message =
        "Function catalog %s is unavailable: the query timed out after waiting %d ms (max-wait)"
            .formatted(catalogName, maxWait.toMillis());
    return new CatalogUnavailableException(
        lastOutage == null ? message : message + ". " + lastOutage.getMessage(), lastOutage);
  }
}
