package dev.icebergudf.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.iceberg.util.JsonUtil;

/** A request that a {@link CatalogServer} got, and the ways to answer it. */
public final class Exchange {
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

  public String header(String name) {
    List<String> values = http.getRequestHeaders().get(name);
    return values == null ? null : String.join(", ", values);
  }

  public Map<String, String> query() {
    return decode(http.getRequestURI().getRawQuery());
  }

  Map<String, String> form() {
    return decode(body);
  }

  Exchange withHeader(String name, String value) {
    http.getResponseHeaders().add(name, value);
    return this;
  }

  public void reply(int status, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    open(status, bytes.length == 0 ? -1 : bytes.length).write(bytes);
  }

  public void json(Object value) throws IOException {
    reply(200, JsonUtil.mapper().writeValueAsString(value));
  }

  public void error(int status, String type, String message) throws IOException {
    Object error = Map.of("error", Map.of("type", type, "message", message, "code", status));
    reply(status, JsonUtil.mapper().writeValueAsString(error));
  }

  /** Sends the headers. A length of zero is a chunked body. */
  OutputStream open(int status, long length) throws IOException {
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
      Splitter.on('&')
          .withKeyValueSeparator('=')
          .split(encoded)
          .forEach((key, value) -> values.put(key, URLDecoder.decode(value, UTF_8)));
    }
    return values;
  }
}
