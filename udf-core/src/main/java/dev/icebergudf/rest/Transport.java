package dev.icebergudf.rest;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.io.CloseMode;
import org.apache.iceberg.rest.ErrorHandlers;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.auth.AuthSession;
import org.apache.iceberg.rest.auth.OAuth2Util;
import org.apache.iceberg.rest.responses.OAuthTokenResponse;
import org.apache.iceberg.util.JsonUtil;

/**
 * Iceberg's HTTP client, with its connection pool, TLS, proxy and retries.
 *
 * <p>This is the package's one use of reflection. That client follows redirects to any server,
 * reads error bodies of any size and cannot be cancelled, and has no hook to change this. So each
 * operation gets a child client whose private Apache client is wrapped in a {@link
 * GuardedHttpClient}.
 */
final class Transport implements AutoCloseable {
  private static final String MAX_RETRIES = "rest.client.max-retries";
  private static final String CONNECT_TIMEOUT = "rest.client.connection-timeout-ms";
  private static final String SOCKET_TIMEOUT = "rest.client.socket-timeout-ms";
  private static final List<String> NUMBERS =
      List.of(
          MAX_RETRIES,
          CONNECT_TIMEOUT,
          SOCKET_TIMEOUT,
          "rest.client.max-connections",
          "rest.client.connections-per-route",
          "rest.client.proxy.port");

  private final Duration timeout;
  private final HTTPClient root;
  private final Field apacheField;
  private final CloseableHttpClient apache;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("iceberg-udf-http-%d").build());

  Transport(RestSettings settings) {
    timeout = settings.requestTimeout();
    Map<String, String> properties = new HashMap<>(settings.properties());
    properties.keySet().removeAll(NUMBERS);
    properties.put(MAX_RETRIES, "2");
    properties.put(CONNECT_TIMEOUT, "10000");
    properties.put(SOCKET_TIMEOUT, "0"); // The operation's deadline ends a silent request.
    for (String key : NUMBERS) {
      int least = key.endsWith("timeout-ms") ? 0 : 1;
      settings.number(key, least).ifPresent(number -> properties.put(key, number.toString()));
    }
    root =
        HTTPClient.builder(properties).uri(settings.uri()).withObjectMapper(new Mapper()).build();
    try {
      apacheField = HTTPClient.class.getDeclaredField("httpClient");
      apacheField.setAccessible(true);
      apache = (CloseableHttpClient) apacheField.get(root);
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  RestOperation newOperation() {
    return new RestOperation(timeout);
  }

  /** The body of a 200. Any other status is an {@link HttpStatusException}. */
  byte[] get(
      RestOperation operation, String url, Map<String, String> query, Map<String, String> headers) {
    return client(operation)
        .get(url, query, Body.class, headers, ErrorHandlers.defaultErrorHandler())
        .bytes;
  }

  /** A client for one operation. It needs no closing. */
  RESTClient client(RestOperation operation) {
    HTTPClient child = root.withAuthSession(AuthSession.EMPTY);
    try {
      apacheField.set(child, new GuardedHttpClient(apache, threads, operation));
    } catch (IllegalAccessException e) {
      throw unsupported(e);
    }
    return child;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    apache.close(CloseMode.IMMEDIATE);
  }

  private static IllegalStateException unsupported(ReflectiveOperationException cause) {
    return new IllegalStateException("This version of iceberg-core is not supported", cause);
  }

  private static final class Body implements RESTResponse {
    private final byte[] bytes;

    Body(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public void validate() {}
  }

  /**
   * Hands a {@link Body} over unparsed, so that metadata meets the strict parser as it was sent.
   */
  private static final class Mapper extends ObjectMapper {
    @Override
    public ObjectReader readerFor(Class<?> type) {
      return new ObjectReader(this, getDeserializationConfig()) {
        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Jackson's signature.
        public <T> T readValue(InputStream in) throws IOException {
          return (T)
              (type == OAuthTokenResponse.class
                  ? OAuth2Util.tokenResponseFromJson(JsonUtil.mapper().readTree(in))
                  : new Body(in.readAllBytes()));
        }
      };
    }
  }
}
