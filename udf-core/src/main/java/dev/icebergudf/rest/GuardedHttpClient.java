package dev.icebergudf.rest;

import com.google.common.base.Throwables;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.cookie.BasicCookieStore;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/**
 * Stands between Iceberg's HTTP client and the Apache client below it, for one {@link
 * RestOperation}, and adds what Iceberg's has no setting for: a deadline, a cap on each body,
 * redirects within one server only, and no cookies from one user to the next. All but a 200 is
 * thrown as {@link HttpStatusException}.
 */
final class GuardedHttpClient extends CloseableHttpClient {
  private static final int MAX_BODY_BYTES = FunctionMetadataParser.MAX_BYTES;
  private static final int MAX_ERROR_BYTES = 1024 * 1024;
  private static final int MAX_REDIRECTS = 5;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final RequestConfig NO_REDIRECTS =
      RequestConfig.custom().setRedirectsEnabled(false).build();

  /** A successful answer that is larger than the limit. */
  static final class TooLargeException extends FunctionCatalogException {
    TooLargeException(String request) {
      super(
          "%s answered with more than the limit of %d MiB"
              .formatted(request, MAX_BODY_BYTES >> 20));
    }
  }

  /** An answer, read in full. The body of an oversized one is null. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reply(int status, @Nullable Header location, byte @Nullable [] body) {}

  private final CloseableHttpClient delegate;
  private final ExecutorService threads;
  private final RestOperation operation;

  GuardedHttpClient(
      CloseableHttpClient delegate, ExecutorService threads, RestOperation operation) {
    this.delegate = delegate;
    this.threads = threads;
    this.operation = operation;
  }

  @Override
  protected CloseableHttpResponse doExecute(
      HttpHost target, ClassicHttpRequest original, HttpContext context) {
    URI uri = uriOf(original);
    String name = original.getMethod() + " " + origin(uri) + uri.getRawPath();
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      HttpUriRequestBase request = new HttpUriRequestBase(original.getMethod(), uri);
      request.setHeaders(original.getHeaders());
      request.setEntity(original.getEntity());
      request.setConfig(NO_REDIRECTS);
      Reply reply = sendInTime(name, request);
      if (REDIRECTS.contains(reply.status()) && reply.location() != null) {
        uri = redirect(name, uri, reply.location().getValue());
      } else if (reply.status() != 200) {
        byte[] body = reply.body() == null ? new byte[0] : reply.body();
        throw HttpStatusException.of(name, reply.status(), body, operation);
      } else if (reply.body() == null) {
        throw new TooLargeException(name);
      } else {
        ClassicHttpResponse response = new BasicClassicHttpResponse(200);
        response.setEntity(new ByteArrayEntity(reply.body(), ContentType.APPLICATION_JSON));
        return CloseableHttpResponse.adapt(response);
      }
    }
    throw new FunctionCatalogException(name + " redirected more than " + MAX_REDIRECTS + " times");
  }

  /** Sends on another thread, since neither a name lookup nor a socket can be interrupted. */
  private Reply sendInTime(String name, HttpUriRequestBase request) {
    Future<Reply> reply;
    try {
      reply = threads.submit(() -> send(request));
    } catch (RejectedExecutionException e) {
      throw new FunctionCatalogException("The catalog client is closed", e);
    }
    try {
      return reply.get(operation.nanosLeft(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new CatalogUnavailableException(
          "The catalog is unavailable: %s timed out after %d ms (%s)"
              .formatted(name, operation.timeout().toMillis(), RestSettings.REQUEST_TIMEOUT),
          null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FunctionCatalogException(name + " was interrupted", e);
    } catch (ExecutionException e) {
      // The cause is not attached: it may quote what the server sent.
      Throwable cause = Throwables.getRootCause(e);
      String reason = cause.getClass().getSimpleName() + ": " + cause.getMessage();
      throw new CatalogUnavailableException(
          "The catalog is unreachable: " + name + " failed: " + operation.quote(reason), null);
    } finally {
      if (reply.cancel(true)) {
        request.cancel();
      }
    }
  }

  private Reply send(HttpUriRequestBase request) throws IOException {
    HttpClientContext context = HttpClientContext.create();
    context.setCookieStore(new BasicCookieStore());
    ClassicHttpResponse response = delegate.executeOpen(null, request, context);
    int limit = response.getCode() == 200 ? MAX_BODY_BYTES : MAX_ERROR_BYTES;
    byte[] body = null;
    try {
      body = read(response.getEntity(), limit);
    } finally {
      if (body == null) {
        request.cancel(); // Drops the connection. Closing the response would read it to its end.
      } else {
        response.close();
      }
    }
    return new Reply(response.getCode(), response.getFirstHeader("Location"), body);
  }

  private static byte @Nullable [] read(@Nullable HttpEntity entity, int limit) throws IOException {
    if (entity == null) {
      return new byte[0];
    }
    if (entity.getContentLength() > limit) {
      return null;
    }
    byte[] body = entity.getContent().readNBytes(limit + 1);
    return body.length > limit ? null : body;
  }

  private URI redirect(String name, URI from, String location) {
    URI to;
    try {
      to = from.resolve(new URI(location));
    } catch (URISyntaxException e) {
      throw new FunctionCatalogException(name + " redirected to a malformed address");
    }
    if (!origin(to).equalsIgnoreCase(origin(from))) {
      throw new FunctionCatalogException(
          "%s redirected to another server, %s, which is not followed: configure that address if you trust it"
              .formatted(name, operation.quote(origin(to))));
    }
    return to;
  }

  private static String origin(URI uri) {
    return uri.getScheme() + "://" + uri.getRawAuthority();
  }

  private static URI uriOf(ClassicHttpRequest request) {
    try {
      return request.getUri();
    } catch (URISyntaxException e) {
      throw new IllegalStateException("Iceberg's client makes requests from parsed URIs", e);
    }
  }

  /** Does nothing: {@link Transport} owns the delegate. */
  @Override
  public void close() {}

  @Override
  public void close(CloseMode mode) {}
}
