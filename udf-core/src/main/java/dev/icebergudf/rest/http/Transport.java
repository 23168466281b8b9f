package dev.icebergudf.rest.http;

import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests, within an operation's deadline and with a cap on each body. It retries transient
 * faults, and follows redirects within one server only.
 */
public final class Transport implements AutoCloseable {
  private static final int MAX_BODY_BYTES = FunctionMetadataParser.MAX_BYTES;
  private static final int MAX_ERROR_BYTES = 1024 * 1024;
  private static final int MAX_REDIRECTS = 5;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  /** A successful answer that is larger than the limit. */
  public static final class TooLargeException extends FunctionCatalogException {
    TooLargeException(Request request) {
      super(
          "%s answered with more than the limit of %d MiB"
              .formatted(request, MAX_BODY_BYTES >> 20));
    }
  }

  /** The answer to a request as it was sent, read in full. An oversized body is null. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reply(
      Request sent,
      int status,
      Optional<String> location,
      Optional<Duration> retryAfter,
      byte @Nullable [] body) {}

  private final Duration timeout;
  private final int maxRetries;
  private final CloseableHttpClient client;
  private final Workers workers;

  public Transport(RestSettings settings, ClassLoader libraries) {
    timeout = settings.requestTimeout();
    maxRetries = settings.number("rest.client.max-retries", 1).orElse(2);
    client = HttpClients.create(settings, libraries);
    workers = new Workers(HttpClients.maxConnections(settings));
  }

  public RestOperation newOperation() {
    return new RestOperation(timeout);
  }

  public Workers workers() {
    return workers;
  }

  /**
   * The body of a 200. Any other status is an {@link HttpStatusException}.
   *
   * @param authenticate is applied anew for each retry and redirect, since a signature covers the
   *     address and the time
   */
  public byte[] send(RestOperation operation, Request first, UnaryOperator<Request> authenticate) {
    Request request = first;
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      Reply reply = sendWithRetries(operation, request, authenticate);
      if (REDIRECTS.contains(reply.status()) && reply.location().isPresent()) {
        request = redirect(operation, request, reply.location().get());
      } else if (reply.status() != 200) {
        byte[] body = Objects.requireNonNullElse(reply.body(), new byte[0]);
        throw HttpStatusException.of(
            reply.sent(), reply.status(), reply.retryAfter(), body, operation);
      } else if (reply.body() == null) {
        throw new TooLargeException(request);
      } else {
        return reply.body();
      }
    }
    throw new FunctionCatalogException(first + " redirected more than " + MAX_REDIRECTS + " times");
  }

  @Override
  public void close() {
    workers.close();
    client.close(CloseMode.IMMEDIATE);
  }

  private Reply sendWithRetries(
      RestOperation operation, Request request, UnaryOperator<Request> authenticate) {
    for (int retries = 0; ; retries++) {
      try {
        Reply reply = sendOnce(operation, authenticate.apply(request));
        Duration wait = reply.retryAfter().orElse(Retries.backoff(retries));
        if (retries == maxRetries
            || !Retries.isRetriable(reply.status())
            || wait.compareTo(Duration.ofNanos(operation.nanosLeft())) >= 0) {
          return reply;
        }
        Thread.sleep(wait.toMillis());
      } catch (ExecutionException e) {
        if (retries == maxRetries || !Retries.isRetriable(Objects.requireNonNull(e.getCause()))) {
          // The cause is not attached: it may quote what the server sent.
          throw new CatalogUnavailableException(
              "The catalog is unreachable: " + request + " failed: " + operation.quote(e), null);
        }
      } catch (InterruptedException e) {
        throw Workers.interrupted(request.toString(), e);
      }
    }
  }

  private Reply sendOnce(RestOperation operation, Request request) throws ExecutionException {
    HttpUriRequestBase message = new HttpUriRequestBase(request.method(), request.uri());
    request.headers().forEach(message::setHeader);
    request.form().ifPresent(form -> message.setEntity(new StringEntity(form)));
    try {
      return workers.call(operation, request.toString(), () -> exchange(request, message));
    } catch (FunctionCatalogException e) {
      message.cancel();
      throw e;
    }
  }

  private Reply exchange(Request request, HttpUriRequestBase message) throws IOException {
    ClassicHttpResponse response = client.executeOpen(null, message, null);
    int limit = response.getCode() == 200 ? MAX_BODY_BYTES : MAX_ERROR_BYTES;
    byte[] body = null;
    try {
      body = read(response.getEntity(), limit);
    } finally {
      if (body == null) {
        message.cancel(); // Drops the connection. Closing the response would read it to its end.
      } else {
        response.close();
      }
    }
    return new Reply(
        request,
        response.getCode(),
        header(response, "Location"),
        header(response, "Retry-After").flatMap(Retries::parseRetryAfter),
        body);
  }

  private static Optional<String> header(ClassicHttpResponse response, String name) {
    return Optional.ofNullable(response.getFirstHeader(name)).map(Header::getValue);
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

  private static Request redirect(RestOperation operation, Request from, String location) {
    Request to;
    try {
      to = new Request(from.uri().resolve(new URI(location)), from.headers(), from.form());
    } catch (URISyntaxException e) {
      throw new FunctionCatalogException(from + " redirected to a malformed address");
    }
    if (!to.origin().equalsIgnoreCase(from.origin())) {
      throw new FunctionCatalogException(
          "%s redirected to another server, %s, which is not followed: configure that address if you trust it"
              .formatted(from, operation.quote(to.origin())));
    }
    return to;
  }
}
