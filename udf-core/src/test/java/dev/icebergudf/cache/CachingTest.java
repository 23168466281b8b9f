package dev.icebergudf.cache;

import static dev.icebergudf.testing.CatalogServer.LOAD;
import static dev.icebergudf.testing.CatalogServer.loadResponse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.catalog.LoadedFunction;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CachingTest extends CacheFixture {
  @Test
  void makesOneRequestColdAndNoneWarm() {
    FunctionCache cache = cache();
    assertThat(server.requests(".*")).isEmpty();

    cache.newQuery().get(vat);
    cache.newQuery().get(vat);

    assertThat(server.requests(".*/namespaces.*")).hasSize(1);
    assertThat(cache.statistics()).isEqualTo(new CacheStatistics(1, 0, 1, 0, 1));
  }

  @Test
  void seesAChangeAndADropWithinTheTtl() {
    FunctionCache cache = cache();
    cache.newQuery().get(vat);
    server.put("fin.vat", "20");

    passSeconds(29);
    assertThat(sql(cache.newQuery().get(vat))).isEqualTo("19");
    passSeconds(1);
    assertThat(sql(cache.newQuery().get(vat))).isEqualTo("20");
    server.drop(vat);
    passSeconds(30);
    assertThat(cache.newQuery().find(vat)).isEmpty();
  }

  @Test
  void showsAQueryOneVersionWithTheCacheOff() {
    FunctionCache cache = cache(Map.of("cache-ttl", "0s"));
    QueryFunctions query = cache.newQuery();
    LoadedFunction first = query.get(vat);
    server.put("fin.vat", "20");
    cache.invalidateAll();

    assertThat(query.get(vat)).isSameAs(first);
    assertThat(query.get(FunctionIdentifier.parse("FIN.VAT"))).isSameAs(first);
    assertThat(query.loadAll(vat.namespace()).loaded()).containsExactly(first);
    assertThat(sql(cache.newQuery().get(vat))).isEqualTo("20");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0s", "30s"})
  void keepsOneInstanceWhileTheMetadataIsUnchanged(String ttl) {
    FunctionCache cache = cache(Map.of("cache-ttl", ttl));
    LoadedFunction first = cache.newQuery().get(vat);
    passSeconds(30);

    assertThat(cache.newQuery().get(vat)).isSameAs(first);
    assertThat(server.requests(LOAD)).hasSize(2);
  }

  @Test
  void remembersMisses() {
    FunctionCache cache = cache();
    FunctionIdentifier gst = FunctionIdentifier.parse("fin.gst");
    assertThat(cache.newQuery().find(gst)).isEmpty();
    int requests = server.requests(".*").size();
    server.put("fin.gst", "5");

    assertThat(cache.newQuery().find(gst)).isEmpty();
    assertThat(server.requests(".*")).hasSize(requests);
    assertThat(cache.statistics().failures()).isZero();
    passSeconds(30);
    assertThat(cache.newQuery().find(gst)).isPresent();
  }

  @Test
  void remembersInvalidMetadata() {
    FunctionCache cache = cache();
    server.on(LOAD, exchange -> exchange.reply(200, "{\"metadata\": {}}"));
    for (int query = 0; query < 2; query++) {
      assertThatThrownBy(() -> cache.newQuery().find(vat))
          .isInstanceOf(InvalidFunctionException.class)
          .hasMessageContaining("fin.vat");
    }
    assertThat(cache.statistics()).isEqualTo(new CacheStatistics(1, 1, 1, 0, 1));
  }

  @Test
  void makesOneRequestForConcurrentCallers() throws Exception {
    FunctionCache cache = cache();
    int callers = 16;
    server.on(
        LOAD,
        exchange -> {
          while (cache.statistics().hits() < callers - 1) {
            Thread.sleep(5);
          }
          server.serve(exchange);
        });
    ExecutorService threads = Executors.newFixedThreadPool(callers);
    Callable<LoadedFunction> query = () -> cache.newQuery().get(vat);
    for (Future<LoadedFunction> result : threads.invokeAll(Collections.nCopies(callers, query))) {
      assertThat(sql(result.get())).isEqualTo("19");
    }
    threads.shutdown();
    assertThat(server.requests(LOAD)).hasSize(1);
  }

  @Test
  void anInterruptedQueryLeavesItsRequestToOthers() {
    FunctionCache cache = cache();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> cache.newQuery().get(vat)).hasMessageContaining("Interrupted");
    assertThat(Thread.interrupted()).isTrue();

    assertThat(cache.newQuery().find(vat)).isPresent();
    assertThat(server.requests(LOAD)).hasSize(1);
  }

  @Test
  void keepsUsersApart() {
    FunctionCache cache = cache();
    server.on(
        LOAD, exchange -> exchange.reply(200, loadResponse("" + exchange.header("Authorization"))));

    assertThat(sql(cache.newQuery(user("ann")).get(vat))).isEqualTo("Bearer ann");
    assertThat(sql(cache.newQuery(user("bob")).get(vat))).isEqualTo("Bearer bob");
    assertThat(sql(cache.newQuery().get(vat))).isEqualTo("null");
    assertThat(sql(cache.newQuery(user("ann")).get(vat))).isEqualTo("Bearer ann");
    assertThat(server.requests(LOAD)).hasSize(3);
  }

  @Test
  void invalidatesOneNameInAnyCaseForEveryUser() {
    FunctionCache cache = cache();
    FunctionIdentifier gst = server.put("fin.gst", "5");
    cache.newQuery(user("ann")).loadAll(vat.namespace());
    server.put("fin.vat", "20");
    server.put("fin.gst", "6");

    cache.invalidate(FunctionIdentifier.parse("Fin.Vat"));
    assertThat(sql(cache.newQuery(user("ann")).get(vat))).isEqualTo("20");
    assertThat(sql(cache.newQuery(user("ann")).get(gst))).isEqualTo("5");
    cache.invalidateAll();
    assertThat(sql(cache.newQuery(user("ann")).get(gst))).isEqualTo("6");
  }

  @Test
  void invalidatesTheListingsThatHideANewFunction() {
    FunctionCache cache = cache();
    FunctionIdentifier lowerCase = FunctionIdentifier.parse("hr.pay");
    assertThat(cache.newQuery().find(lowerCase)).isEmpty();

    cache.invalidate(server.put("HR.Pay", "1"));
    assertThat(cache.newQuery().find(lowerCase)).isPresent();
  }

  @Test
  void doesNotKeepAnAnswerThatWasOnItsWayWhenInvalidated() {
    FunctionCache cache = cache();
    server.on(
        LOAD,
        exchange -> {
          server.behave();
          cache.invalidateAll();
          exchange.reply(200, loadResponse("18"));
        });
    assertThat(sql(cache.newQuery().get(vat))).isEqualTo("18");
    assertThat(sql(cache.newQuery().get(vat))).isEqualTo("19");
  }

  @Test
  void isBoundedInEntriesAndInBytes() {
    FunctionCache cache = cache(server.client(), Map.of(), 20_000);
    for (int i = 0; i < 40; i++) {
      assertThat(cache.newQuery().find(FunctionIdentifier.parse("fin.absent" + i))).isEmpty();
    }
    assertThat(cache.statistics().size()).isBetween(10L, 20L);

    for (int i = 0; i < 3; i++) {
      cache.newQuery().get(server.put("fin.large" + i, "1".repeat(8_400)));
    }
    assertThat(cache.statistics().size()).isEqualTo(2);
  }
}
