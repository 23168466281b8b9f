package dev.icebergudf.cli.publish;

import static dev.icebergudf.cli.Workspace.scalar;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.Workspace.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableNamesTest {
  private static final Map<String, String> ANSWERS =
      Map.of(
          "/v1/config",
          """
          {"defaults": {}, "overrides": {}, "endpoints": [
            "GET /v1/{prefix}/namespaces/{namespace}/tables",
            "GET /v1/{prefix}/namespaces/{namespace}/views"]}
          """,
          "/v1/namespaces/sales/tables",
          "{\"identifiers\": [{\"namespace\": [\"sales\"], \"name\": \"orders\"}]}",
          "/v1/namespaces/sales/views",
          "{\"identifiers\": [{\"namespace\": [\"sales\"], \"name\": \"Totals\"}]}");

  private Workspace workspace;
  private HttpServer catalog;
  private String uri;

  @BeforeEach
  void startCatalog(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    catalog = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    catalog.createContext("/", TableNamesTest::answer);
    catalog.start();
    uri = "http://127.0.0.1:" + catalog.getAddress().getPort();
  }

  @AfterEach
  void stopCatalog() {
    catalog.stop(0);
  }

  @Test
  void saysWhetherATableOrAViewHasTheName() throws IOException {
    workspace.write("sales/orders.yaml", scalar("x"));
    workspace.write("sales/totals.yaml", scalar("x"));

    assertThat(publish("token=letmein").failed())
        .contains(
            "function sales.orders has the name of the table sales.orders in " + uri,
            "function sales.totals has the name of the view sales.Totals in " + uri);
    assertThat(workspace.store()).doesNotExist();
  }

  @Test
  void otherNamesAndNamespacesAreFree() throws IOException {
    workspace.write("sales/vat.yaml", scalar("x"));
    workspace.write("text/orders.yaml", scalar("x"));

    assertThat(publish("token=letmein").succeeded()).contains("2 created");
  }

  @Test
  void aCatalogThatCannotBeAskedStopsThePublish() throws IOException {
    workspace.write("sales/vat.yaml", scalar("x"));

    assertThat(publish("token=s3cret").failed())
        .contains("Cannot list the tables and views of " + uri, "Not authorized")
        .doesNotContain("s3cret");
    assertThat(workspace.store()).doesNotExist();
  }

  private Result publish(String property) {
    return workspace.publish("--uri", uri, "--property", property);
  }

  private static void answer(HttpExchange exchange) throws IOException {
    String answer = ANSWERS.get(exchange.getRequestURI().getPath());
    if (!"Bearer letmein".equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      send(exchange, 401, error(401, "NotAuthorizedException"));
    } else if (answer == null) {
      send(exchange, 404, error(404, "NoSuchNamespaceException"));
    } else {
      send(exchange, 200, answer);
    }
  }

  private static String error(int code, String type) {
    return "{\"error\": {\"message\": \"No\", \"type\": \"%s\", \"code\": %s}}"
        .formatted(type, code);
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
    exchange.close();
  }
}
