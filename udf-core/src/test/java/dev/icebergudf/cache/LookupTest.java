package dev.icebergudf.cache;

import static dev.icebergudf.testing.CatalogServer.CONFIG;
import static dev.icebergudf.testing.CatalogServer.LIST;
import static dev.icebergudf.testing.CatalogServer.LOAD;
import static dev.icebergudf.testing.CatalogServer.NAMESPACES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.AmbiguousNameException;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.ForbiddenException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionsNotSupportedException;
import dev.icebergudf.catalog.NoSuchFunctionException;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookupTest extends CacheFixture {
  private final QueryFunctions query = cache().newQuery();

  @ParameterizedTest
  @CsvSource({
    "fin.netPrice, fin.netprice",
    "Sales.EU.Total, sales.eu.total",
    "Sales.total, sales.total",
    "fin.Eu.vat, FIN.EU.VAT",
    "fin.Größe, fin.größe",
    "fin.İl, fin.i\u0307l"
  })
  void findsTheOnlyMatchInAnotherCase(String stored, String asked) {
    FunctionIdentifier identifier = server.put(stored, "1");
    assertThat(get(asked)).isEqualTo(identifier);
  }

  @Test
  void prefersTheExactName() {
    server.put("fin.VAT", "1");
    server.put("FIN.vat", "1");
    for (String name : List.of("fin.vat", "fin.VAT", "FIN.vat")) {
      assertThat(get(name)).hasToString(name);
    }
    assertThat(server.requests(LIST)).isEmpty();
  }

  @Test
  void refusesTwoMatches() {
    server.put("fin.VAT", "1");
    server.put("Hr.pay", "1");
    server.put("HR.pay", "1");
    assertThatThrownBy(() -> get("fin.Vat"))
        .isInstanceOf(AmbiguousNameException.class)
        .hasMessageContainingAll("fin.Vat is ambiguous", "fin.VAT and fin.vat");
    assertThatThrownBy(() -> get("hr.pay")).hasMessageContaining("HR.pay and Hr.pay");
    assertThatThrownBy(() -> query.list(List.of("hr"))).hasMessageContaining("HR and Hr");
  }

  @Test
  void looksInEveryNamespaceThatMatches() {
    server.put("Hr.pay", "1");
    server.put("HR.leave", "1");
    assertThat(get("hr.leave")).hasToString("HR.leave");
  }

  @Test
  void copesWithAServerThatNeverReportsAMissingNamespace() {
    FunctionIdentifier pay = server.put("HR.pay", "1");
    server.on(".*/hr/functions", exchange -> exchange.reply(200, "{\"identifiers\": []}"));
    server.on(".*/hr/functions/.*", exchange -> exchange.error(404, "NoSuchFunctionException", ""));
    assertThat(get("hr.pay")).isEqualTo(pay);
    assertThat(query.list(List.of("hr"))).containsExactly(pay);
  }

  @Test
  void saysWhatIsMissing() {
    assertThatThrownBy(() -> get("fin.gst")).isInstanceOf(NoSuchFunctionException.class);
    assertThatThrownBy(() -> get("FIN.gst")).isInstanceOf(NoSuchFunctionException.class);
    assertThatThrownBy(() -> get("hr.pay")).isInstanceOf(NoSuchNamespaceException.class);
    assertThat(query.find(new FunctionIdentifier(List.of(), "vat"))).isEmpty();
    assertThat(query.list(List.of("hr"))).isEmpty();
    assertThat(query.whyNoFunctions()).isEmpty();
  }

  @Test
  void needsNoRightToListForAMiss() {
    server.on(LIST + "|" + NAMESPACES, exchange -> exchange.reply(403, ""));
    assertThat(query.find(FunctionIdentifier.parse("fin.gst"))).isEmpty();
    assertThatThrownBy(() -> query.list(vat.namespace())).isInstanceOf(ForbiddenException.class);
  }

  @Test
  void takesNoFailedListingForAMiss() {
    failAt(LIST);
    assertThatThrownBy(() -> query.find(FunctionIdentifier.parse("fin.VAT")))
        .isInstanceOf(CatalogUnavailableException.class);
  }

  @Test
  void seesNoFunctionsWithoutTheEndpointsAndSaysWhy() {
    server.on(CONFIG, exchange -> exchange.reply(200, "{}"));
    assertThat(query.find(vat)).isEmpty();
    assertThat(query.loadAll(vat.namespace()))
        .isEqualTo(new NamespaceFunctions(List.of(), List.of()));
    assertThat(query.whyNoFunctions().orElseThrow()).contains("lake", "function endpoints");
    assertThatThrownBy(() -> query.get(vat)).isInstanceOf(FunctionsNotSupportedException.class);
  }

  @Test
  void listsNamespaces() {
    server.put("Sales.EU.de.total", "1");
    assertThat(query.listNamespaces(List.of()))
        .map(DottedNames::format)
        .containsExactly("Sales", "fin");
    assertThat(query.listNamespaces(List.of("sales"))).containsExactly(List.of("Sales", "EU"));
    assertThat(query.findNamespace(List.of("sales", "eu"))).contains(List.of("Sales", "EU"));
    assertThat(query.findNamespace(List.of("sales", "us"))).isEmpty();
    assertThat(query.listAllNamespaces())
        .map(DottedNames::format)
        .containsExactly("Sales", "fin", "Sales.EU", "Sales.EU.de");
  }

  @Test
  void refusesNamespacesWithoutEnd() {
    server.on(
        NAMESPACES,
        exchange -> {
          int depth = (exchange.query().getOrDefault("parent", "").length() + 1) / 2;
          exchange.json(Map.of("namespaces", List.of(Collections.nCopies(depth + 1, "n"))));
        });
    assertThatThrownBy(query::listAllNamespaces).hasMessageContaining("100 levels");
  }

  @Test
  void reportsBrokenFunctionsOneByOne() {
    Stream.of("denied", "dropped", "failing", "invalid", "gst")
        .forEach(name -> server.put("fin." + name, "1"));
    server.on(".*/denied", exchange -> exchange.reply(403, ""));
    server.on(".*/dropped", exchange -> exchange.error(404, "NoSuchFunctionException", ""));
    failAt(".*/failing");
    server.on(".*/invalid", exchange -> exchange.reply(200, "{\"metadata\": 1}"));

    NamespaceFunctions functions = query.loadAll(List.of("FIN"));

    assertThat(functions.loaded()).map(Object::toString).containsExactly("fin.gst", "fin.vat");
    assertThat(functions.broken())
        .map(broken -> broken.identifier() + " " + broken.failure().getClass().getSimpleName())
        .containsExactly(
            "fin.denied ForbiddenException",
            "fin.failing CatalogUnavailableException",
            "fin.invalid InvalidFunctionException");
  }

  @Test
  void loadsInParallelAndPastASlowFunction() {
    IntStream.range(0, 99).forEach(i -> server.put("fin.f" + i, "1"));
    CountDownLatch together = new CountDownLatch(32);
    CountDownLatch all = new CountDownLatch(100);
    server.on(
        LOAD,
        exchange -> {
          together.countDown();
          all.countDown();
          (exchange.path().endsWith("/f0") ? all : together).await();
          server.serve(exchange);
        });
    assertThat(query.loadAll(vat.namespace()).loaded()).hasSize(100);
  }

  private FunctionIdentifier get(String name) {
    return query.get(FunctionIdentifier.parse(name)).identifier();
  }
}
