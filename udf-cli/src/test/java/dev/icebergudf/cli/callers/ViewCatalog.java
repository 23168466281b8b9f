package dev.icebergudf.cli.callers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.Exchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Makes a test's REST catalog serve views to one token, with one entry on each page of a listing.
 */
public final class ViewCatalog {
  private final Map<FunctionIdentifier, Object> views = new ConcurrentHashMap<>();

  public ViewCatalog(CatalogServer server) {
    server.on(CatalogServer.ANY, this::answer);
  }

  /** Adds a view whose earlier version called {@code fin.vat}. It takes dialects and their SQL. */
  public void put(String name, String catalog, List<String> namespace, Map<String, String> sql) {
    List<Object> versions =
        List.of(
            version(1, catalog, namespace, Map.of("trino", "SELECT fin.vat(1)")),
            version(2, catalog, namespace, sql));
    views.put(
        FunctionIdentifier.parse(name),
        Map.of("metadata", Map.of("current-version-id", 2, "versions", versions)));
  }

  private static Object version(
      int id, String catalog, List<String> namespace, Map<String, String> sql) {
    Map<String, Object> version =
        new HashMap<>(
            Map.of("version-id", id, "schema-id", 0, "timestamp-ms", 1, "summary", Map.of()));
    version.put("default-catalog", catalog);
    version.put("default-namespace", namespace);
    version.put(
        "representations",
        sql.keySet().stream()
            .map(dialect -> Map.of("type", "sql", "dialect", dialect, "sql", sql.get(dialect)))
            .toList());
    return version;
  }

  private void answer(Exchange exchange) throws IOException {
    List<String> path =
        Stream.of(exchange.path().split("/", -1))
            .map(each -> URLDecoder.decode(each, UTF_8))
            .toList();
    if (!"Bearer letmein".equals(exchange.header("Authorization"))) {
      exchange.error(401, "NotAuthorizedException", "No");
    } else if (exchange.path().equals(CatalogServer.CONFIG)) {
      exchange.json(Map.of("defaults", Map.of(), "overrides", Map.of("prefix", "p")));
    } else if (path.size() == 4) {
      List<String> parent = levels(exchange.query().getOrDefault("parent", ""));
      page(
          exchange,
          "namespaces",
          views.keySet().stream()
              .map(FunctionIdentifier::namespace)
              .filter(
                  each ->
                      each.size() > parent.size() && each.subList(0, parent.size()).equals(parent))
              .map(each -> each.subList(0, parent.size() + 1)));
    } else if (path.size() == 6) {
      page(
          exchange,
          "identifiers",
          views.keySet().stream()
              .filter(
                  each ->
                      path.get(5).equals("views") && each.namespace().equals(levels(path.get(4))))
              .map(each -> Map.of("namespace", each.namespace(), "name", each.name())));
    } else {
      exchange.json(views.get(new FunctionIdentifier(levels(path.get(4)), path.get(6))));
    }
  }

  private static void page(Exchange exchange, String field, Stream<?> all) throws IOException {
    List<?> entries = all.distinct().toList();
    int at = exchange.query().get("pageToken").length();
    Map<String, Object> page = new HashMap<>();
    page.put(field, entries.stream().skip(at).limit(1).toList());
    page.put("next-page-token", at + 1 < entries.size() ? "x".repeat(at + 1) : null);
    exchange.json(page);
  }

  private static List<String> levels(String namespace) {
    return Splitter.on('\u001f').omitEmptyStrings().splitToList(namespace);
  }
}
