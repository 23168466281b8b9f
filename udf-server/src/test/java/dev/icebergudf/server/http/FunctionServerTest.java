package dev.icebergudf.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.rest.RestFunctionCatalog;
import dev.icebergudf.server.TestStore;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.RESTCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionServerTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final String FUNCTIONS = "/v1/namespaces/sales/functions";

  private TestStore store;
  private FunctionServer server;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    store = TestStore.in(folder);
    store.put("x", "sales.b", "sales.c", "sales.d", "fin.eu.vat");
    server = FunctionServer.start(store.folder(), ServerOptions.loopback(0));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void configAdvertisesTheRoutes() throws Exception {
    assertThat(get("/v1/config?warehouse=any"))
        .isEqualTo(
            json(
                """
                {'defaults': {}, 'overrides': {}, 'endpoints': [
                  'GET /v1/{prefix}/namespaces',
                  'GET /v1/{prefix}/namespaces/{namespace}',
                  'HEAD /v1/{prefix}/namespaces/{namespace}',
                  'GET /v1/{prefix}/namespaces/{namespace}/functions',
                  'GET /v1/{prefix}/namespaces/{namespace}/functions/{function}']}
                """));
  }

  @Test
  void namespacesNest() throws Exception {
    assertThat(get("/v1/namespaces?parent="))
        .isEqualTo(json("{'namespaces': [['fin'], ['sales']], 'next-page-token': null}"));
    assertThat(get("/v1/namespaces?parent=fin").get("namespaces"))
        .isEqualTo(json("[['fin', 'eu']]"));
    assertThat(get("/v1/namespaces/fin%1Feu"))
        .isEqualTo(json("{'namespace': ['fin', 'eu'], 'properties': {}}"));
    assertThat(get("/v1/namespaces/fin/functions").get("identifiers")).isEqualTo(json("[]"));
    assertThat(get("/v1/namespaces/fin%1feu/functions"))
        .isEqualTo(json("{'identifiers': [['fin', 'eu', 'vat']], 'next-page-token': null}"));
    assertThat(send("HEAD", "/v1/namespaces/fin").statusCode()).isEqualTo(204);
    assertThat(send("HEAD", "/v1/namespaces/none").statusCode()).isEqualTo(404);
  }

  @Test
  void loadGivesTheMetadataAndItsFile() throws Exception {
    JsonNode result = get(FUNCTIONS + "/b");

    assertThat(result.fieldNames()).toIterable().containsExactly("metadata-location", "metadata");
    assertThat(FunctionMetadataParser.fromJson(result.get("metadata").toString()))
        .isEqualTo(store.current("sales.b"));
    assertThat(Path.of(URI.create(result.get("metadata-location").asText())))
        .isEqualTo(store.currentFile("sales.b"));
  }

  @Test
  void aPageEndsAtAMegabyteAndTheNextHasTheRest() throws Exception {
    List<String> levels = Collections.nCopies(15, "n".repeat(200));
    store.put(
        TestStore.scalar("x"),
        IntStream.range(0, 400).mapToObj(i -> new FunctionIdentifier(levels, "f" + i)).toList());
    String path = "/v1/namespaces/" + String.join("%1F", levels) + "/functions";

    JsonNode first = get(path + "?pageToken=");
    JsonNode second = get(path + "?pageToken=" + first.get("next-page-token").asText());

    assertThat(first.toString()).hasSizeBetween(1 << 20, (1 << 20) + 4000);
    assertThat(second.get("next-page-token").isNull()).isTrue();
    assertThat(Iterables.concat(first.get("identifiers"), second.get("identifiers")))
        .hasSize(400)
        .containsExactlyElementsOf(get(path).get("identifiers"));
  }

  @Test
  void pagesSurviveChangesBetweenThem() throws Exception {
    assertThat(get(FUNCTIONS + "?pageSize=1").get("identifiers")).hasSize(3);
    JsonNode first = get(FUNCTIONS + "?pageToken=&pageSize=2");
    assertThat(first.get("identifiers")).isEqualTo(json("[['sales', 'b'], ['sales', 'c']]"));

    store.put("x", "sales.e");
    store.drop("sales.c");

    assertThat(get(FUNCTIONS + "?pageSize=2&pageToken=" + first.get("next-page-token").asText()))
        .isEqualTo(
            json("{'identifiers': [['sales', 'd'], ['sales', 'e']], 'next-page-token': null}"));
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /v1/namespaces/sales/functions/none, 404, NoSuchFunctionException",
    "GET, /v1/namespaces/sales/functions/B, 404, NoSuchFunctionException",
    "GET, /v1/namespaces/sales/functions/..%2Fb, 404, NoSuchFunctionException",
    "GET, /v1/namespaces/none/functions/b, 404, NoSuchNamespaceException",
    "GET, /v1/namespaces/none/functions, 404, NoSuchNamespaceException",
    "GET, /v1/namespaces/none, 404, NoSuchNamespaceException",
    "GET, /v1/namespaces?parent=none, 404, NoSuchNamespaceException",
    "GET, /v1/namespaces/sales/tables, 404, NotFoundException",
    "GET, /, 404, NotFoundException",
    "GET, /v1/namespaces/sales/functions/, 400, BadRequestException",
    "GET, /v1/namespaces/sales%1F/functions, 400, BadRequestException",
    "GET, /v1/namespaces/%FF, 400, BadRequestException",
    "GET, /v1/namespaces?parent=%FF, 400, BadRequestException",
    "GET, /v1/namespaces?pageToken=&pageSize=0, 400, BadRequestException",
    "GET, /v1/namespaces?pageToken=&pageSize=ten, 400, BadRequestException",
    "GET, /v1/namespaces?pageToken=2, 400, BadRequestException",
    "POST, /v1/namespaces, 405, UnsupportedOperationException",
    "PUT, /v1/namespaces/sales/functions/b, 405, UnsupportedOperationException",
    "DELETE, /v1/namespaces/sales/functions/b, 405, UnsupportedOperationException"
  })
  void errorsHaveTheSpecsBody(String method, String path, int status, String type)
      throws Exception {
    HttpResponse<String> response = send(method, path);
    JsonNode error = body(response, status).get("error");

    assertThat(error.fieldNames()).toIterable().containsExactly("message", "type", "code");
    assertThat(error.get("message").textValue()).isNotBlank();
    assertThat(error.get("type").textValue()).isEqualTo(type);
    assertThat(error.get("code").intValue()).isEqualTo(status);
  }

  @Test
  void seesEachChangeAtOnce() throws Exception {
    assertThat(get(FUNCTIONS).get("identifiers")).hasSize(3);
    for (String sql : List.of("x + 1", "x")) {
      store.put(sql, "sales.b");
      assertThat(get(FUNCTIONS + "/b").findValue("sql").textValue()).isEqualTo(sql);
    }
    store.drop("sales.b");
    assertThat(send("GET", FUNCTIONS + "/b").statusCode()).isEqualTo(404);
    assertThat(get(FUNCTIONS).get("identifiers")).hasSize(2);
  }

  @Test
  void aDamagedFunctionIsNotAMissingOne() throws Exception {
    Files.delete(store.currentFile("sales.b"));

    assertThat(body(send("GET", FUNCTIONS + "/b"), 500).toString())
        .contains("damaged")
        .doesNotContain(store.folder().getParent().toString(), "fn-b");
    assertThat(get(FUNCTIONS).get("identifiers")).hasSize(3);
    assertThat(get(FUNCTIONS + "/c").has("metadata")).isTrue();
  }

  @Test
  void aStoreThatIsGoneIsAnOutage() throws Exception {
    assertThat(get("/health")).isEqualTo(json("{'status': 'ok'}"));
    Files.move(store.folder(), store.folder().resolveSibling("elsewhere"));

    assertThat(send("GET", "/health").statusCode()).isEqualTo(503);
    assertThat(body(send("GET", FUNCTIONS + "/b"), 503).toString())
        .doesNotContain(store.folder().getParent().toString());
    assertThat(send("GET", "/metrics").body()).contains("iceberg_udf_store_up 0.0");
  }

  @Test
  void aRequestPastALimitIsTheClientsFault() throws Exception {
    String deep = "/v1/namespaces/" + "a%1F".repeat(3000) + "a";
    for (String path : List.of(deep, deep + "/functions", deep + "/functions/f")) {
      assertThat(body(send("GET", path), 404).toString()).contains("NoSuchNamespaceException");
    }
    assertThat(body(send("GET", FUNCTIONS + "/" + "f".repeat(17_000)), 414).has("error")).isTrue();
    HttpRequest padded =
        HttpRequest.newBuilder(server.uri().resolve("/v1/config"))
            .header("X-Padding", "x".repeat(17_000))
            .build();
    assertThat(body(HTTP.send(padded, BodyHandlers.ofString()), 431).has("error")).isTrue();
  }

  @Test
  void metricsCountRequestsByRouteAndNeverByName() throws Exception {
    get(FUNCTIONS + "/b");
    get(FUNCTIONS + "/c");
    send("GET", FUNCTIONS + "/misspelt");
    send("GET", "/v1/namespaces/%FF");

    HttpResponse<String> metrics = send("GET", "/metrics");

    assertThat(metrics.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/plain");
    assertThat(metrics.body()).doesNotContain("sales", "misspelt");
    assertThat(metrics.body().lines())
        .contains(
            "iceberg_udf_requests_total{route=\"load_function\",status=\"200\"} 2.0",
            "iceberg_udf_requests_total{route=\"load_function\",status=\"404\"} 1.0",
            "iceberg_udf_requests_total{route=\"other\",status=\"400\"} 1.0",
            "iceberg_udf_errors_total{type=\"NoSuchFunctionException\"} 1.0",
            "iceberg_udf_errors_total{type=\"InternalServerError\"} 0.0",
            "iceberg_udf_errors_total{type=\"NotAuthorizedException\"} 0.0",
            "iceberg_udf_request_duration_seconds_count{route=\"load_function\"} 3",
            "iceberg_udf_store_age_seconds 0.0",
            "iceberg_udf_store_up 1.0");
  }

  @Test
  void ourClientReachesAnyName() throws IOException {
    List<FunctionIdentifier> functions =
        store.putNamed(
            "a b",
            "a+b",
            "a/b",
            "a\\b",
            "50%",
            "a%2Fb",
            "a;b",
            "a?b#",
            "größe",
            "..;",
            "...",
            "a\nb",
            "\u001b[2J",
            "\u007f",
            "𝔣",
            "é".repeat(680));

    try (FunctionCatalog client =
        RestFunctionCatalog.create(Map.of("uri", server.uri().toString()))) {
      for (FunctionIdentifier function : functions) {
        assertThat(client.listFunctions(function.namespace())).containsExactly(function);
        assertThat(client.listNamespaces(function.namespace())).isEmpty();
        assertThat(client.loadFunction(function).metadata())
            .isEqualTo(store.current(function.toString()));
      }
    }
  }

  @Test
  void icebergsOwnClientCanBrowseIt() throws IOException {
    try (RESTCatalog client = new RESTCatalog()) {
      client.initialize(
          "functions",
          Map.of(
              "uri", server.uri().toString(),
              "io-impl", InMemoryFileIO.class.getName(),
              "rest-page-size", "1"));

      assertThat(client.listNamespaces())
          .containsExactly(Namespace.of("fin"), Namespace.of("sales"));
      assertThat(client.listNamespaces(Namespace.of("fin")))
          .containsExactly(Namespace.of("fin", "eu"));
      assertThat(client.namespaceExists(Namespace.of("fin", "eu"))).isTrue();
      assertThat(client.namespaceExists(Namespace.of("none"))).isFalse();
      assertThat(client.loadNamespaceMetadata(Namespace.of("sales"))).isEmpty();
      assertThat(client.listTables(Namespace.of("sales"))).isEmpty();
    }
  }

  private JsonNode get(String path) throws IOException, InterruptedException {
    return body(send("GET", path), 200);
  }

  private HttpResponse<String> send(String method, String path)
      throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(server.uri() + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private static JsonNode body(HttpResponse<String> response, int status) throws IOException {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type")).contains("application/json");
    return new ObjectMapper().readTree(response.body());
  }

  private static JsonNode json(String singleQuoted) throws IOException {
    return new ObjectMapper().readTree(singleQuoted.replace('\'', '"'));
  }
}
