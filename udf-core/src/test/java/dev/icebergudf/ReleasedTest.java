package dev.icebergudf;

import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.resolve.ResolutionSettings;
import dev.icebergudf.rest.RestFunctionCatalog;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.Released;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program that follows the user docs of the last release keeps working. */
class ReleasedTest {
  @RegisterExtension final CatalogServer server = new CatalogServer();

  @Test
  void keepsEveryClassAndMethodThatTheDocsShow() throws IOException {
    Released.checkKept("api.txt", PublicApi.facts(Released.codeIn("library.md", "client.md")));
  }

  static List<String> settings() throws IOException {
    return Released.lines("settings.txt");
  }

  @ParameterizedTest
  @MethodSource("settings")
  void keepsEverySetting(String line) {
    server.on(CatalogServer.LIST, exchange -> exchange.json(Map.of("identifiers", List.of())));
    Released.checkSetting(line, server, this::list);
  }

  private void list(Map<String, String> settings) {
    CacheSettings.from(settings);
    ResolutionSettings.from(settings, "trino");
    Map<String, String> properties = new HashMap<>(settings);
    properties.putIfAbsent("uri", server.uri());
    try (FunctionCatalog client = RestFunctionCatalog.create(properties)) {
      client.listFunctions(List.of("a", "b")).forEach(name -> {});
    }
  }
}
