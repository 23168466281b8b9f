package dev.icebergudf.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** A request that a {@link CatalogServer} got, and the ways to answer it. */
public final class Exchange {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpExchange http;
  private final String body;

  Exchange(HttpExchange http) throws IOException {
    this.http = http;
    this.body = new String(http.getRequestBody().readAllBytes(), UTF_8);
  }

  /** The path as it was sent, still encoded. */
  public String path() {
    return http.getRequestURI().getRawPath();
  }

  /** The request line, the headers and the body. */
  public String text() {
    return "%s %s %s %s"
        .formatted(method(), http.getRequestURI(), Map.copyOf(http.getRequestHeaders()), body);
  }

  public String method() {
    return http.getRequestMethod();
  }

  public String header(String name) {
    List<String> values = http.getRequestHeaders().get(name);
    return values == null ? null : String.join(", ", values);
  }

  public Map<String, String> query() {
    return decode(http.getRequestURI().getRawQuery());
  }

  public Map<String, String> form() {
    return decode(body);
  }

  public Exchange withHeader(String name, String value) {
    http.getResponseHeaders().add(name, value);
    return this;
  }

  public void reply(int status, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    open(status, bytes.length == 0 ? -1 : bytes.length).write(bytes);
  }

  public void json(Object value) throws IOException {
    reply(200, JSON.writeValueAsString(value));
  }

  public void error(int status, String type, String message) throws IOException {
    Object error = Map.of("error", Map.of("type", type, "message", message, "code", status));
    reply(status, JSON.writeValueAsString(error));
  }

  /** Sends the headers. A length of zero is a chunked body. */
  public OutputStream open(int status, long length) throws IOException {
    http.sendResponseHeaders(status, length);
    return http.getResponseBody();
  }

  /** Says nothing until the server stops. */
  public void hang() throws InterruptedException {
    new CountDownLatch(1).await();
  }

  private static Map<String, String> decode(String encoded) {
    Map<String, String> values = new HashMap<>();
    if (encoded != null) {
      for (String pair : encoded.split("&", -1)) {
        String[] parts = pair.split("=", 2);
        values.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
      }
    }
    return values;
  }
}
