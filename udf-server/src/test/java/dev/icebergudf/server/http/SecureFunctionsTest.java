package dev.icebergudf.server.http;

import static dev.icebergudf.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.cache.FunctionCache;
import dev.icebergudf.cache.NamespaceFunctions;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.ForbiddenException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.rest.RestFunctionCatalog;
import dev.icebergudf.server.TestStore;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only a token marked {@code secure} reads a secure function. */
class SecureFunctionsTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final String SECRET = "marzipan";
  private static final String FUNCTIONS = "/v1/namespaces/n/functions";
  private static final String HIDDEN = FUNCTIONS + "/hidden";

  @AutoClose private final CapturedLog log = new CapturedLog();
  private TestStore store;
  private Path tokens;
  private FunctionServer server;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    store = TestStore.in(folder);
    store.put("x", "n.open");
    publishSecure("hidden");
    tokens = Files.writeString(folder.resolve("tokens"), "plain\ntrusted secure\n");
    server =
        FunctionServer.start(
            store.folder(),
            new ServerOptions(
                "127.0.0.1",
                0,
                BearerTokens.read(tokens),
                Optional.empty(),
                /* servesEmptyStore= */ false,
                Duration.ZERO,
                System.err::println));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({
    "'t secure', t, 200",
    "'  t\t secure  # Trino', t, 200",
    "'t secure\nt', t, 200",
    "'t\nt secure', t, 200",
    "'t', t, 403",
    "'t # secure', t, 403",
    "'t\nsecure', t, 403",
    "'t secure', t secure, 401",
    "'t secure', secure, 401",
    "' secure', secure, 401",
    "'t secrue', t, 401",
    "'two words', two words, 403"
  })
  void theMarkIsTheLastWordOfItsLine(String file, String token, int status) throws Exception {
    Files.writeString(tokens, file);

    assertThat(send("GET", HIDDEN, token)).startsWith(Integer.toString(status));
  }

  @Test
  void aMistakenLineIsLoggedWithoutItsText() throws Exception {
    Files.writeString(tokens, "plain\n secure\n" + SECRET + " Secure\n");

    assertThat(send("GET", FUNCTIONS, "plain")).startsWith("200");
    assertThat(log.text()).contains("and no token", "several words").doesNotContain(SECRET);
  }

  @Test
  void noRouteGivesTheBodyToAnotherToken() throws Exception {
    // This also leaves the reply in the server's memory.
    assertThat(send("GET", HIDDEN, "trusted")).startsWith("200").contains(SECRET);

    assertThat(send("GET", HIDDEN, "plain"))
        .startsWith("403")
        .contains("ForbiddenException", "n.hidden is secure", "'TOKEN secure'", "--token-file");
    assertThat(
            List.of(
                send("HEAD", HIDDEN, "plain"),
                send("GET", HIDDEN, "plain", "If-None-Match", "*"),
                send("GET", HIDDEN, "plain", "If-Modified-Since", "Thu, 01 Jan 2099 00:00:00 GMT"),
                send("GET", HIDDEN, "plain", "Range", "bytes=0-999")))
        .allSatisfy(reply -> assertThat(reply).startsWith("403").doesNotContain(SECRET));
    String file = HIDDEN + "/" + store.currentFile("n.hidden").getFileName();
    for (String path : List.of(FUNCTIONS, file, "/v1/namespaces/n", "/health", "/metrics")) {
      assertThat(send("GET", path, "plain")).doesNotContain(SECRET);
    }
    assertThat(send("GET", "/metrics", "plain")).contains("{type=\"ForbiddenException\"} 5.0");
    assertThat(log.text()).doesNotContain(SECRET);
  }

  @Test
  void aFunctionThatStopsBeingSecureIsServedToAnyToken() throws Exception {
    store.put("x + 1", "n.hidden");

    assertThat(send("GET", HIDDEN, "plain")).startsWith("200").doesNotContain(SECRET);
  }

  @Test
  void damageDoesNotBringTheBodyIntoAReplyOrTheLog() throws Exception {
    Path file = store.currentFile("n.hidden");
    Files.writeString(file, Files.readString(file).replace("\"length('", ""));

    assertThat(send("GET", HIDDEN, "plain")).startsWith("500").doesNotContain(SECRET);
    assertThat(log.text()).contains(file.getFileName().toString()).doesNotContain(SECRET);
  }

  @Test
  void aClientLosesAFunctionThatBecomesSecureAndNoOther() throws Exception {
    store.put("x", "n.later");
    FunctionIdentifier later = FunctionIdentifier.parse("n.later");
    FunctionIdentifier open = FunctionIdentifier.parse("n.open");
    try (FunctionCache cache =
        new FunctionCache(
            "udf",
            RestFunctionCatalog.create(
                Map.of(
                    "uri",
                    server.uri().toString(),
                    "token",
                    "plain",
                    "rest.client.max-retries",
                    "1")),
            CacheSettings.from(Map.of("cache-ttl", "1ms")))) {
      assertThat(cache.newQuery().find(later)).isPresent();

      publishSecure("later");

      eventually(
          () ->
              assertThatThrownBy(() -> cache.newQuery().get(later))
                  .isInstanceOf(ForbiddenException.class)
                  .hasMessageContainingAll("n.later is secure", "in the server's --token-file"));
      NamespaceFunctions all = cache.newQuery().loadAll(List.of("n"));
      assertThat(all.loaded()).extracting(LoadedFunction::identifier).containsExactly(open);
      assertThat(all.broken()).hasSize(2);

      server.close();

      assertThat(cache.newQuery().find(open)).isPresent();
      assertThatThrownBy(() -> cache.newQuery().get(later))
          .isInstanceOf(CatalogUnavailableException.class);
    }
  }

  private void publishSecure(String name) {
    store.put(
        TestStore.secure("length('" + SECRET + "') + x"),
        List.of(FunctionIdentifier.parse("n." + name)));
  }

  /** The status, the headers and the body. */
  private String send(String method, String path, String token, String... headers)
      throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(server.uri() + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .header("Authorization", "Bearer " + token);
    if (headers.length > 0) {
      request.headers(headers);
    }
    HttpResponse<String> reply = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return reply.statusCode() + " " + reply.headers().map() + " " + reply.body();
  }
}
