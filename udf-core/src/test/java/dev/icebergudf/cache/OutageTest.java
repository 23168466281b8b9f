package dev.icebergudf.cache;

import static dev.icebergudf.testing.CatalogServer.LIST;
import static dev.icebergudf.testing.CatalogServer.LOAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.catalog.NotAuthenticatedException;
import dev.icebergudf.testing.Exchange;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutageTest extends CacheFixture {
  @Test
  void startsWhileTheCatalogIsDown() {
    failAt(".*");
    FunctionCache cache = cache();
    assertThatThrownBy(() -> cache.newQuery().find(vat))
        .isInstanceOf(CatalogUnavailableException.class);

    server.behave();
    assertThat(cache.newQuery().find(vat)).isPresent();
  }

  @Test
  void givesAStaleFunctionUpToMaxStaleness() {
    FunctionCache cache = cache();
    LoadedFunction first = cache.newQuery().get(vat);
    failAt(LOAD);

    passSeconds(30);
    assertThat(cache.newQuery().get(vat)).isSameAs(first);
    assertThat(cache.newQuery().get(vat)).isSameAs(first);
    assertThat(cache.statistics()).isEqualTo(new CacheStatistics(2, 1, 0, 2, 1));
    passSeconds(299);
    assertThat(cache.newQuery().get(vat)).isSameAs(first);
    passSeconds(1);
    assertThatThrownBy(() -> cache.newQuery().get(vat))
        .isInstanceOf(CatalogUnavailableException.class)
        .hasMessageContaining("HTTP 507");
  }

  @Test
  void seesTheCatalogAgainWithinTheTtl() {
    FunctionCache cache = warmAndExpired(Map.of());
    failAt(LOAD);
    cache.newQuery().get(vat);
    server.behave();
    server.put("fin.vat", "20");

    passSeconds(30);
    assertThat(sql(cache.newQuery().get(vat))).isEqualTo("20");
  }

  @Test
  void givesAStaleFunctionWhenTheServerIsGone() {
    FunctionCache cache = cache(server.client("rest.client.max-retries", "1"), Map.of(), 1 << 20);
    FunctionIdentifier otherCase = FunctionIdentifier.parse("FIN.VAT");
    cache.newQuery().get(otherCase);
    passSeconds(30);
    server.stop();
    assertThat(cache.newQuery().get(otherCase).identifier()).isEqualTo(vat);
  }

  @ParameterizedTest
  @CsvSource({"cache-ttl", "max-staleness"})
  void givesNothingStaleWhenTurnedOff(String setting) {
    FunctionCache cache = warmAndExpired(Map.of(setting, "0s"));
    failAt(LOAD);
    assertThatThrownBy(() -> cache.newQuery().find(vat))
        .isInstanceOf(CatalogUnavailableException.class);
  }

  @ParameterizedTest
  @CsvSource({"401, Denied", "403, Denied", "404, NoSuchFunctionException", "404, Unknown"})
  void givesNothingStaleAfterARefusal(int status, String type) {
    FunctionCache cache = warmAndExpired(Map.of());
    server.on(LOAD, exchange -> exchange.error(status, type, "No"));
    assertThatThrownBy(() -> cache.newQuery().get(vat))
        .isInstanceOf(FunctionCatalogException.class);

    passSeconds(30);
    failAt(".*");
    assertThatThrownBy(() -> cache.newQuery().find(vat))
        .isInstanceOf(CatalogUnavailableException.class);
  }

  @Test
  void forgetsAllOfAUserWhoIsNoLongerAuthenticated() {
    FunctionCache cache = cache();
    cache.newQuery(user("ann")).get(vat);
    cache.newQuery(user("bob")).get(vat);
    server.on(LIST, exchange -> exchange.reply(401, ""));
    assertThatThrownBy(() -> cache.newQuery(user("ann")).list(vat.namespace()))
        .isInstanceOf(NotAuthenticatedException.class);

    failAt(".*");
    assertThat(cache.newQuery(user("bob")).find(vat)).isPresent();
    assertThatThrownBy(() -> cache.newQuery(user("ann")).find(vat))
        .isInstanceOf(CatalogUnavailableException.class);
  }

  @Test
  void aQueryStopsAskingOnceItsTimeIsUp() {
    FunctionCache cache = cache(Map.of("max-wait", "2s"));
    LoadedFunction first = cache.newQuery().get(vat);
    passSeconds(30);
    server.on(LOAD, Exchange::hang);

    QueryFunctions query = cache.newQuery();
    for (int i = 0; i < 100; i++) {
      FunctionIdentifier other = FunctionIdentifier.parse("fin.f" + i);
      assertThatThrownBy(() -> query.find(other))
          .isInstanceOf(CatalogUnavailableException.class)
          .hasMessageContainingAll("lake", "2000 ms (max-wait)");
    }
    assertThat(query.get(vat)).isSameAs(first);
    assertThat(cache.statistics().loads()).isEqualTo(2);
  }

  @Test
  void slowFailuresAddUp() {
    server.on(
        LOAD,
        exchange -> {
          Thread.sleep(100);
          exchange.reply(507, "");
        });
    FunctionCache cache = cache(Map.of("max-wait", "500ms"));
    QueryFunctions query = cache.newQuery();
    for (int i = 0; i < 100; i++) {
      FunctionIdentifier other = FunctionIdentifier.parse("fin.f" + i);
      assertThatThrownBy(() -> query.find(other)).isInstanceOf(CatalogUnavailableException.class);
    }
    assertThat(cache.statistics().loads()).isBetween(1L, 5L);
  }

  @Test
  void aListingGivesUpOnHangingLoadsTogether() {
    IntStream.range(0, 99).forEach(i -> server.put("fin.f" + i, "1"));
    server.on(LOAD, Exchange::hang);
    FunctionCache cache = cache(Map.of("max-wait", "2s"));

    assertThat(cache.newQuery().loadAll(vat.namespace()).broken())
        .hasSize(100)
        .allMatch(broken -> broken.failure() instanceof CatalogUnavailableException);
    assertThat(cache.statistics().loads()).isLessThanOrEqualTo(1 + 32);
  }

  private FunctionCache warmAndExpired(Map<String, String> settings) {
    FunctionCache cache = cache(settings);
    cache.newQuery().get(vat);
    passSeconds(30);
    return cache;
  }
}
