package dev.icebergudf.cache;

import static dev.icebergudf.testing.CatalogServer.LOAD;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.LoadedFunction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Many users wait on a catalog that hangs. */
class HangingCatalogTest extends CacheFixture {
  private final Semaphore arrived = new Semaphore(0);
  private final CountDownLatch recovered = new CountDownLatch(1);

  @BeforeEach
  void hang() {
    server.on(
        LOAD,
        exchange -> {
          arrived.release();
          recovered.await();
          server.serve(exchange);
        });
  }

  @Test
  void threadsHaveABoundAndEveryoneIsAnsweredOnceItRecovers() throws InterruptedException {
    long before = threads();
    try (AnswerCache cache = answers()) {
      List<CompletableFuture<Answer<LoadedFunction>>> waiting = ask(cache, 500);
      arrived.acquire(8);
      assertThat(threads() - before).isLessThanOrEqualTo(64 + 8);

      recovered.countDown();
      assertThat(waiting)
          .allSatisfy(answer -> assertThat(sql(answer.join().get())).isEqualTo("19"));
    }
  }

  @Test
  void aRequestPastTheQueueIsAnOutageAndClosingAnswersTheRest() {
    List<CompletableFuture<Answer<LoadedFunction>>> waiting;
    try (AnswerCache cache = answers()) {
      waiting = ask(cache, 64 + 10_000 + 1);
      assertThat(waiting.get(waiting.size() - 1).join().failure())
          .isInstanceOf(CatalogUnavailableException.class)
          .hasMessageContaining("10000 requests are waiting");
    }
    assertThat(waiting).allSatisfy(answer -> assertThat(answer.join().failure()).isNotNull());
  }

  private AnswerCache answers() {
    FunctionCatalog client =
        server.client(
            "rest.client.max-connections", "8", "rest.client.request-timeout-ms", "100000");
    return new AnswerCache(
        "lake", client, CacheSettings.from(Map.of()), Ticker.systemTicker(), 1 << 20);
  }

  private List<CompletableFuture<Answer<LoadedFunction>>> ask(AnswerCache cache, int users) {
    return IntStream.range(0, users)
        .mapToObj(
            i -> cache.request(new CacheKey<>(Optional.of(user("u" + i)), new Lookup.Load(vat))))
        .toList();
  }

  private static long threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("iceberg-udf-"))
        .count();
  }
}
