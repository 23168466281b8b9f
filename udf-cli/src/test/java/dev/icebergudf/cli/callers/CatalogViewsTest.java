package dev.icebergudf.cli.callers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.testing.CatalogServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CatalogViewsTest {
  @RegisterExtension final CatalogServer server = new CatalogServer();
  private final ViewCatalog catalog = new ViewCatalog(server);
  private Searches searches;

  @BeforeEach
  void setUp(@TempDir Path root) throws IOException {
    searches = Searches.in(root);
  }

  @Test
  void searchesTheCurrentVersionOfEachViewUnderItsOwnDefaults() throws IOException {
    catalog.put("a.bare", "lake", List.of("fin"), Map.of("trino", "SELECT vat(1)"));
    catalog.put("a.b.c.deep view", null, List.of("x"), Map.of("SPARK", "SELECT `fin`.vat(1)"));
    catalog.put("a.mended", null, List.of("fin"), Map.of("trino", "SELECT 'vat(1)' -- vat(2)"));
    catalog.put(
        "a.second",
        null,
        List.of(),
        Map.of("trino", "SELECT 1", "spark", "SELECT lake.fin.vat(1)"));
    catalog.put("fin.elsewhere", "lake", List.of("sales"), Map.of("spark", "SELECT vat(1)"));
    catalog.put("z.old", "hive", List.of("x"), Map.of("trino", "SELECT fin.vat(1)"));

    assertThat(find())
        .containsExactly(
            "a.b.c.deep view calls fin.vat",
            "a.bare calls lake.fin.vat",
            "a.second calls lake.fin.vat",
            "z.old calls hive.fin.vat");
    assertThat(find("lake")).hasSize(3).noneMatch(line -> line.startsWith("z.old"));
    assertThat(server.requests(CatalogServer.CONFIG)).hasSize(2);
  }

  @Test
  void namesEachViewAndNamespaceThatItCannotRead() throws IOException {
    for (String name : List.of("a.fine", "a.hidden", "a.odd", "b.unlisted", "c.endless")) {
      catalog.put(name, null, List.of("fin"), Map.of("trino", "SELECT vat(1)"));
    }
    catalog.put("a.broken", null, List.of(), Map.of("trino", "SELECT `fin`.vat(1)"));
    catalog.put("a.foreign", null, List.of(), Map.of("flink", "SELECT fin.vat(1)"));
    catalog.put("a.harmless", null, List.of(), Map.of("flink", "SELECT 1"));
    server.on(".*/(hidden|b/views)", exchange -> exchange.error(403, "ForbiddenException", "No"));
    server.on(".*/odd", exchange -> exchange.reply(200, "{\"metadata\": {}}"));
    server.on(".*/c/views", exchange -> exchange.json(Map.of("next-page-token", "again")));

    assertThat(find())
        .map(line -> line.replaceAll(": .*", ""))
        .containsExactlyInAnyOrder(
            "a.fine calls fin.vat",
            "unread the view a.broken",
            "unread the view a.foreign",
            "unread the view a.hidden",
            "unread the view a.odd",
            "unread the views in b",
            "unread the views in c");
  }

  @Test
  void doesNotTakeACatalogThatCannotListViewsForOneWithoutAny() throws IOException {
    assertThat(find()).singleElement().asString().endsWith(": it lists no namespace");
    server.behave();
    assertThat(find()).singleElement().asString().endsWith("advertises no route to them");
  }

  @Test
  void failsIfTheCatalogRefusesTheCredentials() {
    CatalogViews views = new CatalogViews(Map.of("uri", server.uri(), "token", "s3cret"));

    assertThatThrownBy(() -> searches.find("fin.vat", views))
        .hasMessageStartingWith(
            "Cannot search the views of " + server.uri() + ": Not authenticated")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void givesUpOnACatalogThatGoesDown() {
    IntStream.range(0, 40).forEach(i -> catalog.put("a.v" + i, null, List.of(), Map.of()));
    server.on(
        ".*/views/.*",
        exchange -> exchange.withHeader("Retry-After", "0").error(503, "Down", "Down"));

    assertThatThrownBy(this::find).hasMessageContaining("The catalog is unavailable");
  }

  private List<String> find(String... catalogs) throws IOException {
    return searches.find(
        "fin.vat", new CatalogViews(Map.of("uri", server.uri(), "token", "letmein")), catalogs);
  }
}
