package dev.icebergudf.rest;

import static dev.icebergudf.testing.CatalogServer.CONFIG;
import static dev.icebergudf.testing.CatalogServer.ENDPOINTS;
import static dev.icebergudf.testing.CatalogServer.LIST;
import static dev.icebergudf.testing.CatalogServer.NAMESPACES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import dev.icebergudf.testing.CatalogServer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest {
  private static final List<String> FIN = List.of("fin");

  @RegisterExtension final CatalogServer server = new CatalogServer();
  private final FunctionCatalog catalog = server.client("rest-page-size", "2");

  @Test
  void followsTokensAndPassesOverEmptyPages() {
    pages(
        Map.of(
            "",
            page("a+/= &", "f", "g"),
            "a+/= &",
            page("empty"),
            "empty",
            "{\"next-page-token\": \"last\"}",
            "last",
            "{\"identifiers\": [[\"fin\", \"h\"]], \"next-page-token\": null}"));

    assertThat(catalog.listFunctions(FIN))
        .map(Object::toString)
        .containsExactly("fin.f", "fin.g", "fin.h");
    assertThat(server.requests(LIST).get(0).query())
        .isEqualTo(Map.of("pageToken", "", "pageSize", "2"));
  }

  @Test
  void fetchesAPageOnlyWhenItIsRead() {
    pages(Map.of("", page("2", "f", "g"), "2", page("", "h")));
    Stream<FunctionIdentifier> functions = catalog.listFunctions(FIN);
    assertThat(server.requests(".*")).isEmpty();

    assertThat(functions.limit(2).toList()).hasSize(2);
    assertThat(server.requests(LIST)).hasSize(1);
  }

  @Test
  void refusesATokenThatRepeats() {
    pages(Map.of("", page("1", "f"), "1", page("2", "g"), "2", page("1", "h")));
    assertThatThrownBy(() -> catalog.listFunctions(FIN).toList())
        .hasMessage("The catalog's listing of the functions of fin repeats a page token");
  }

  @Test
  void refusesEmptyPagesWithoutEnd() {
    AtomicInteger tokens = new AtomicInteger();
    server.on(LIST, exchange -> exchange.reply(200, page("t" + tokens.incrementAndGet())));
    assertThatThrownBy(() -> catalog.listFunctions(FIN).toList())
        .hasMessageContaining("1000 empty pages");
  }

  @Test
  void refusesEntriesWithoutEnd() {
    Pages.Page full = new Pages.Page(Collections.nCopies(100_000, FIN), Optional.empty());
    Stream<List<String>> endless =
        Pages.stream(
            "namespaces", token -> new Pages.Page(full.entries(), Optional.of(token + "x")));
    assertThatThrownBy(endless::toList).hasMessageContaining("more than 1000000 entries");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"identifiers\": [{\"namespace\": [\"fin\"], \"name\": \"f\"}]}",
        "{\"identifiers\": [[\"f\"]]}",
        "{\"identifiers\": [[]]}",
        "{\"identifiers\": [[\"fin\", 1]]}",
        "{\"identifiers\": \"fin.f\"}",
        "{\"next-page-token\": 2}",
        "{\"error\": {}}",
        "{} {}",
        "<html/>"
      })
  void refusesAMalformedPage(String page) {
    pages(Map.of("", page));
    assertThatThrownBy(() -> catalog.listFunctions(FIN).toList())
        .isExactlyInstanceOf(FunctionCatalogException.class)
        .hasMessageContaining("breaks the Iceberg REST protocol");
  }

  @Test
  void reportsAMissingNamespace() {
    assertThatThrownBy(() -> catalog.listFunctions(FIN).toList())
        .isInstanceOf(NoSuchNamespaceException.class);
    assertThatThrownBy(() -> catalog.listNamespaces(FIN).toList())
        .isInstanceOf(NoSuchNamespaceException.class);
  }

  @Test
  void listsNestedNamespaces() {
    FunctionIdentifier vat = server.put("fin.e u.de.vat", "19");
    assertThat(catalog.listNamespaces(List.of())).containsExactly(FIN);
    assertThat(catalog.listNamespaces(List.of("fin", "e u"))).containsExactly(vat.namespace());
    assertThat(catalog.listFunctions(vat.namespace())).containsExactly(vat);
  }

  @Test
  void keepsToTheParentWhenTheServerIgnoresIt() {
    server.on(
        NAMESPACES,
        exchange -> exchange.json(Map.of("namespaces", List.of(FIN, List.of("hr", "eu")))));
    assertThat(catalog.listNamespaces(FIN)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {404, 405, 501})
  void findsNoNamespacesWhereTheRouteIsMissing(int status) {
    server.on(NAMESPACES, exchange -> exchange.reply(status, "no"));
    assertThat(catalog.listNamespaces(List.of())).isEmpty();
  }

  @Test
  void asksForNoNamespacesWhereTheRouteIsNotAdvertised() {
    server.on(CONFIG, exchange -> exchange.json(Map.of("endpoints", ENDPOINTS.subList(1, 3))));
    assertThat(catalog.listNamespaces(List.of())).isEmpty();
    assertThat(server.requests(NAMESPACES)).isEmpty();
  }

  private void pages(Map<String, String> byToken) {
    server.on(
        LIST, exchange -> exchange.reply(200, byToken.get(exchange.query().get("pageToken"))));
  }

  private static String page(String nextToken, String... names) {
    List<String> identifiers = Stream.of(names).map(name -> "[\"fin\", \"" + name + "\"]").toList();
    return "{\"identifiers\": %s, \"next-page-token\": \"%s\"}".formatted(identifiers, nextToken);
  }
}
