package dev.icebergudf.rest;

import static dev.icebergudf.testing.CatalogServer.CONFIG;
import static dev.icebergudf.testing.CatalogServer.LOAD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.Exchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The time limit only ends a test that would otherwise hang for good. */
@Timeout(120)
class TransportTest {
  @RegisterExtension final CatalogServer server = new CatalogServer();
  private final FunctionIdentifier vat = server.put("fin.vat", "19");

  @Test
  void namesAServerThatIsDown() {
    server.stop();
    assertThatThrownBy(() -> server.client().loadFunction(vat))
        .isInstanceOf(CatalogUnavailableException.class)
        .hasMessageContainingAll("unreachable", server.uri(), "Connection refused");
  }

  @ParameterizedTest
  @ValueSource(strings = {CONFIG, LOAD})
  void givesUpOnSilence(String path) {
    server.on(path, Exchange::hang);
    assertTimesOut();
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 404, 503})
  void givesUpOnATrickleAndDropsTheConnection(int status) throws InterruptedException {
    CountDownLatch dropped = new CountDownLatch(1);
    server.on(
        LOAD,
        exchange -> {
          try (OutputStream body = exchange.open(status, 0)) {
            while (true) {
              body.write(' ');
              body.flush();
              Thread.sleep(20);
            }
          } finally {
            dropped.countDown();
          }
        });
    assertTimesOut();
    if (!server.requests(LOAD).isEmpty()) {
      dropped.await();
    }
  }

  @Test
  void doesNotWaitOutALongRetryAfter() {
    server.on(LOAD, exchange -> exchange.withHeader("Retry-After", "3600").reply(429, ""));
    assertThatThrownBy(() -> server.client().loadFunction(vat))
        .isInstanceOf(CatalogUnavailableException.class)
        .hasMessageEndingWith("answered HTTP 429 (retry after 3600 s)");
    assertThat(server.requests(LOAD)).hasSize(1);
  }

  @Test
  void retriesAPassingFault() {
    server.on(
        LOAD,
        exchange -> {
          server.behave();
          exchange.reply(503, "");
        });
    assertThat(server.client().loadFunction(vat).identifier()).isEqualTo(vat);
  }

  @Test
  void retriesADroppedConnection() {
    server.on(
        LOAD,
        exchange -> {
          server.behave();
          throw new IOException("Dropped");
        });
    assertThat(server.client().loadFunction(vat).identifier()).isEqualTo(vat);
  }

  @Test
  void reportsALastingFault() {
    server.on(LOAD, exchange -> exchange.error(500, "ServerError", "Disk\nfull"));
    assertThatThrownBy(() -> server.client("rest.client.max-retries", "1").loadFunction(vat))
        .isInstanceOf(CatalogUnavailableException.class)
        .hasMessageEndingWith("answered HTTP 500: ServerError: Disk full");
    assertThat(server.requests(LOAD)).hasSize(2);
  }

  @Test
  void takesACutAnswerForAnOutage() {
    server.on(
        LOAD,
        exchange -> {
          OutputStream body = exchange.open(200, 1000);
          body.write("{\"metadata\": {".getBytes(UTF_8));
          body.flush();
          throw new IOException("Cut");
        });
    assertThatThrownBy(() -> server.client().loadFunction(vat))
        .isInstanceOf(CatalogUnavailableException.class);
  }

  @ParameterizedTest
  @CsvSource({"200, false, limit of 16 MiB", "200, true, limit of 16 MiB", "400, false, HTTP 400"})
  void stopsReadingAnEndlessBody(int status, boolean gzip, String message) {
    server.on(
        LOAD,
        exchange -> {
          OutputStream body =
              gzip
                  ? new GZIPOutputStream(
                      exchange.withHeader("Content-Encoding", "gzip").open(status, 0), true)
                  : exchange.open(status, 0);
          while (true) {
            body.write(new byte[1 << 16]);
            body.flush();
          }
        });
    assertThatThrownBy(() -> server.client().loadFunction(vat)).hasMessageContaining(message);
  }

  @Test
  void refusesAnOversizedFunctionByItsLength() {
    server.on(
        LOAD,
        exchange -> {
          exchange.open(200, FunctionMetadataParser.MAX_BYTES + 1L).flush();
          exchange.hang();
        });
    assertThatThrownBy(() -> server.client().loadFunction(vat))
        .isInstanceOf(InvalidFunctionException.class)
        .hasMessageContainingAll("fin.vat", "limit of 16 MiB");
  }

  @Test
  void followsARedirectWithinTheServer() {
    server.put("fin.old", "0");
    server.on(".*/old", exchange -> exchange.withHeader("Location", "vat").reply(307, ""));
    server.client("token", "t-1234").loadFunction(FunctionIdentifier.parse("fin.old"));
    assertThat(server.requests(".*/vat").get(0).header("Authorization")).isEqualTo("Bearer t-1234");
  }

  @Test
  void refusesARedirectLoop() {
    server.on(LOAD, exchange -> exchange.withHeader("Location", "vat").reply(302, ""));
    assertThatThrownBy(() -> server.client().loadFunction(vat))
        .hasMessageContaining("redirected more than 5 times");
  }

  @ParameterizedTest
  @CsvSource({
    "header.X-Key, 302",
    "header.X-Key, 307",
    "token, 301",
    "credential, 307",
    "credential, 308"
  })
  void sendsNothingToAnotherServer(String secret, int status) {
    try (CatalogServer other = new CatalogServer()) {
      server.on(
          ".*",
          exchange ->
              exchange.withHeader("Location", other.uri() + exchange.path()).reply(status, ""));
      assertThatThrownBy(() -> server.client(secret, "hunter2").loadFunction(vat))
          .isExactlyInstanceOf(FunctionCatalogException.class)
          .hasMessageContainingAll("redirected to another server", other.uri());
      assertThat(other.requests(".*")).isEmpty();
    }
  }

  @Test
  void goesThroughAProxy() {
    try (CatalogServer behind = new CatalogServer()) {
      String port = String.valueOf(URI.create(server.uri()).getPort());
      FunctionCatalog catalog =
          behind.client("rest.client.proxy.hostname", "127.0.0.1", "rest.client.proxy.port", port);
      assertThat(catalog.loadFunction(vat).identifier()).isEqualTo(vat);
      assertThat(behind.requests(".*")).isEmpty();
    }
  }

  @Test
  void answersAProxysChallenge() {
    server.on(
        ".*",
        exchange -> {
          if ("Basic dTpw".equals(exchange.header("Proxy-Authorization"))) {
            server.serve(exchange);
          } else {
            exchange.withHeader("Proxy-Authenticate", "Basic realm=\"proxy\"").reply(407, "");
          }
        });
    FunctionCatalog catalog =
        server.client(
            "rest.client.proxy.hostname", "127.0.0.1",
            "rest.client.proxy.port", String.valueOf(URI.create(server.uri()).getPort()),
            "rest.client.proxy.username", "u",
            "rest.client.proxy.password", "p");
    assertThat(catalog.loadFunction(vat).identifier()).isEqualTo(vat);
  }

  @Test
  void keepsNoCookies() {
    server.on(
        ".*", exchange -> server.serve(exchange.withHeader("Set-Cookie", "user=ann; Path=/")));
    server.client().loadFunction(vat);
    assertThat(server.requests(LOAD).get(0).header("Cookie")).isNull();
  }

  private void assertTimesOut() {
    FunctionCatalog catalog = server.client("rest.client.request-timeout-ms", "500");
    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .isInstanceOf(CatalogUnavailableException.class)
        .hasMessageContainingAll(server.uri(), "timed out after 500 ms");
  }
}
