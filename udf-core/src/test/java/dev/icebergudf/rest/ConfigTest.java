package dev.icebergudf.rest;

import static com.google.common.base.Throwables.getStackTraceAsString;
import static dev.icebergudf.testing.CatalogServer.CONFIG;
import static dev.icebergudf.testing.CatalogServer.ENDPOINTS;
import static dev.icebergudf.testing.CatalogServer.LOAD;
import static dev.icebergudf.testing.CatalogServer.NAMESPACES;
import static dev.icebergudf.testing.CatalogServer.loadResponse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionsNotSupportedException;
import dev.icebergudf.catalog.NoSuchFunctionException;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.Exchange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
  @RegisterExtension final CatalogServer server = new CatalogServer();
  private final FunctionIdentifier vat = server.put("fin.vat", "19");

  @Test
  void asksOnceAndOnlyWhenUsed() {
    FunctionCatalog catalog = server.client("warehouse", "s3://b/a b+c&d");
    assertThat(server.requests(".*")).isEmpty();

    catalog.loadFunction(vat);
    catalog.loadFunction(vat);

    assertThat(server.requests(CONFIG))
        .map(Exchange::query)
        .containsExactly(Map.of("warehouse", "s3://b/a b+c&d"));
  }

  @Test
  void asksAgainAfterAFailure() {
    FunctionCatalog catalog = server.client();
    server.on(CONFIG, exchange -> exchange.error(404, "NoSuchWarehouseException", "No lake here"));
    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .isExactlyInstanceOf(FunctionCatalogException.class)
        .hasMessageContainingAll(server.uri() + CONFIG, "404", "No lake here");

    server.behave();
    assertThat(catalog.loadFunction(vat).identifier()).isEqualTo(vat);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{\"endpoints\": [\"GET /v1/{prefix}/namespaces\"]}"})
  void usesFunctionRoutesOnlyOnceTheyAreAdvertised(String config) {
    FunctionCatalog catalog = server.client();
    server.on(CONFIG, exchange -> exchange.reply(200, config));

    assertThat(catalog.supportsFunctions()).isFalse();
    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .isInstanceOf(FunctionsNotSupportedException.class)
        .hasMessageContainingAll(server.uri(), "does not advertise", "functions/{function}");
    assertThatThrownBy(() -> catalog.listFunctions(vat.namespace()).toList())
        .isInstanceOf(FunctionsNotSupportedException.class);
    assertThat(catalog.listNamespaces(List.of())).containsExactly(List.of("fin"));
    assertThat(server.requests(".*functions.*")).isEmpty();

    server.behave();
    assertThat(catalog.supportsFunctions()).isTrue();
  }

  @Test
  void passesOverOddEndpoints() {
    List<Object> endpoints = new ArrayList<>(List.of("GET v1/config", "", 7, "BREW /v1/tea now"));
    endpoints.addAll(ENDPOINTS);
    server.on(CONFIG, exchange -> exchange.json(Map.of("endpoints", endpoints)));
    assertThat(server.client().loadFunction(vat).identifier()).isEqualTo(vat);
  }

  @Test
  void putsTheClientBetweenDefaultsAndOverrides() {
    configure(Map.of("header.A", "default", "header.B", "default"), Map.of("header.C", "override"));
    server.client("header.B", "client", "header.C", "client").loadFunction(vat);

    Exchange load = server.requests(LOAD).get(0);
    assertThat(Stream.of("A", "B", "C").map(load::header))
        .containsExactly("default", "client", "override");
  }

  @ParameterizedTest
  @CsvSource({
    "lake, lake",
    "a/b, a/b",
    "/a/, a",
    "main%7Cwh, main%7Cwh",
    "main|my wh, main%7Cmy%20wh",
    "5%?, 5%25%3F"
  })
  void encodesThePrefixOnce(String prefix, String sent) {
    configure(Map.of(), Map.of("prefix", prefix));
    assertThat(pathOf(vat)).isEqualTo("/v1/" + sent + "/namespaces/fin/functions/vat");
  }

  @Test
  void encodesNamesAsPathSegments() {
    assertThat(pathOf(new FunctionIdentifier(List.of("my ns", "a+b"), "é/€?#%")))
        .isEqualTo("/v1/namespaces/my%20ns%1Fa%2Bb/functions/%C3%A9%2F%E2%82%AC%3F%23%25");
  }

  @Test
  void usesTheServersSeparator() {
    configure(Map.of(), Map.of("namespace-separator", "%2E"));
    assertThat(pathOf(FunctionIdentifier.parse("fin.eu.vat")))
        .isEqualTo("/v1/namespaces/fin%2Eeu/functions/vat");

    server.on(NAMESPACES, exchange -> exchange.reply(200, "{}"));
    assertThat(server.client().listNamespaces(List.of("fin", "e u"))).isEmpty();
    assertThat(server.requests(NAMESPACES).get(0).query()).containsEntry("parent", "fin.e u");
    assertThatThrownBy(
            () -> server.client().loadFunction(FunctionIdentifier.parse("\"fin.eu\".vat")))
        .isInstanceOf(NoSuchNamespaceException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fin.\"\"",
        "fin.\".\"",
        "fin.\"..\"",
        "\"..\".vat",
        "\"\".vat",
        "fin\u001feu.vat"
      })
  void sendsNoNameThatWouldReachAnotherRoute(String name) {
    assertThatThrownBy(() -> server.client().loadFunction(FunctionIdentifier.parse(name)))
        .isInstanceOfAny(NoSuchFunctionException.class, NoSuchNamespaceException.class);
    assertThat(server.requests(".*")).map(Exchange::path).containsExactly(CONFIG);
  }

  @Test
  void keepsThePathOfTheUri() {
    server.on("/api/v1/config", exchange -> exchange.json(Map.of("endpoints", ENDPOINTS)));
    server.on(
        "/api/v1/namespaces/fin/functions/vat", exchange -> exchange.reply(200, loadResponse("1")));
    assertThat(server.client("uri", server.uri() + "/api/ ").loadFunction(vat).identifier())
        .isEqualTo(vat);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<html>hunter2</html>", "", "[]", "{\"overrides\": {\"token\": [\"hunter2\"]}}"})
  void refusesAMalformedConfigWithoutQuotingIt(String config) {
    server.on(CONFIG, exchange -> exchange.reply(200, config));
    assertThatThrownBy(() -> server.client().loadFunction(vat))
        .isExactlyInstanceOf(FunctionCatalogException.class)
        .hasMessageContainingAll(CONFIG, "breaks the Iceberg REST protocol")
        .satisfies(e -> assertThat(getStackTraceAsString(e)).doesNotContain("hunter2"));
  }

  @ParameterizedTest
  @CsvSource({
    "uri, ' ', Missing catalog property uri",
    "uri, 127.0.0.1:8181, Invalid uri",
    "uri, thrift://127.0.0.1, Invalid uri",
    "uri, http://me:hunter2@127.0.0.1, user or password",
    "uri, http://127.0.0.1?key=hunter2, query",
    "rest.auth.type, java.lang.String, does not implement org.apache.iceberg.rest.auth.AuthManager",
    "rest.auth.type, com.example.Auth, com.example.Auth",
    "rest.auth.type, basic, rest.auth.basic.username",
    "token, 'hunter2\nX-Admin: 1', Invalid token",
    "header.X-Key, 'hunter2\r\nX-Admin: 1', Invalid header.X-Key",
    "header.X Key, 1, Invalid header name",
    "rest-page-size, 0, Invalid rest-page-size '0'",
    "rest.client.max-retries, many, Invalid rest.client.max-retries 'many'",
    "rest.client.request-timeout-ms, 5s, Invalid rest.client.request-timeout-ms '5s'"
  })
  void refusesABadPropertyByName(String key, String value, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> server.client(key, value))
        .withMessageContaining(message)
        .withMessageNotContaining("hunter2");
  }

  private void configure(Map<String, String> defaults, Map<String, String> overrides) {
    server.on(
        CONFIG,
        exchange ->
            exchange.json(
                Map.of("defaults", defaults, "overrides", overrides, "endpoints", ENDPOINTS)));
  }

  private String pathOf(FunctionIdentifier identifier) {
    server.on(LOAD, exchange -> exchange.reply(200, loadResponse("1")));
    server.client().loadFunction(identifier);
    return server.requests(LOAD).get(0).path();
  }
}
