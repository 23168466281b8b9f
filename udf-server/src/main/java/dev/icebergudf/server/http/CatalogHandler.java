package dev.icebergudf.server.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.icebergudf.server.http.Authorizer.Access;
import dev.icebergudf.server.http.StoreFeed.Snapshot;
import dev.icebergudf.server.store.StoreException;
import dev.icebergudf.server.store.StoreUnavailableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ServiceUnavailableException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What every route shares: authentication, the refusal of writes, metrics and error bodies. The
 * cause of a server's own failure goes to its log and never into a reply, since it may hold a path.
 */
final class CatalogHandler extends Handler.Abstract {
  private static final Logger LOG = LoggerFactory.getLogger(CatalogHandler.class);

  private final StoreFeed store;
  private final Authorizer authorizer;
  private final Metrics metrics;

  CatalogHandler(StoreFeed store, Authorizer authorizer) {
    this.store = store;
    this.authorizer = authorizer;
    this.metrics = new Metrics(store);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    // A CONNECT has no path.
    String path = Strings.nullToEmpty(request.getHttpURI().getPath());
    List<String> segments =
        Splitter.on('/').splitToStream(path).skip(1).map(CatalogHandler::decode).toList();
    Route route = Route.of(segments);
    Access access =
        route == Route.HEALTH
            ? Access.ORDINARY
            : authorizer.authorize(request.getHeaders().get(HttpHeader.AUTHORIZATION));
    Reply reply =
        refusal(access, request, response)
            .orElseGet(() -> answer(route, segments, access, request));
    return send(route, reply, request, response, callback);
  }

  /** Gives the spec's error body to a request that Jetty turns down, or whose handling threw. */
  boolean handleError(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    Reply reply =
        HttpStatus.isClientError(status)
            ? badRequest(status, request.getAttribute(ErrorHandler.ERROR_MESSAGE))
            : Reply.error(status, Reply.INTERNAL_ERROR, HttpStatus.getMessage(status));
    return send(Route.OTHER, reply, request, response, callback);
  }

  private boolean send(
      Route route, Reply reply, Request request, Response response, Callback callback) {
    metrics.count(route, reply, System.nanoTime() - request.getBeginNanoTime());
    reply.send(response, callback);
    return true;
  }

  private Optional<Reply> refusal(Access access, Request request, Response response) {
    if (access == Access.NONE) {
      response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
      return Optional.of(
          Reply.error(
              HttpStatus.UNAUTHORIZED_401, Reply.NOT_AUTHORIZED, "A valid bearer token is needed"));
    }
    if (!HttpMethod.HEAD.is(request.getMethod()) && !HttpMethod.GET.is(request.getMethod())) {
      response.getHeaders().put(HttpHeader.ALLOW, "GET, HEAD");
      return Optional.of(
          Reply.error(
              HttpStatus.METHOD_NOT_ALLOWED_405,
              "UnsupportedOperationException",
              "This catalog is read-only: change functions with iceberg-udf publish"));
    }
    return Optional.empty();
  }

  private Reply answer(Route route, List<String> path, Access access, Request request) {
    try {
      if (route == Route.METRICS) {
        return metrics.reply();
      }
      Snapshot snapshot = store.snapshot();
      if (route == Route.HEALTH) {
        return health(snapshot);
      }
      boolean head = HttpMethod.HEAD.is(request.getMethod());
      Reply reply =
          new CatalogRoutes(snapshot, store.loads, access)
              .answer(route, path, Request.extractQueryParameters(request), head);
      if (route != Route.LOAD_FUNCTION || reply.errorType().isPresent()) {
        // If the store has vanished meanwhile, this gives 503 in place of a 404 or an empty list.
        store.snapshot();
      }
      return reply;
    } catch (BadRequestException e) {
      return badRequest(HttpStatus.BAD_REQUEST_400, e.getMessage());
    } catch (ServiceUnavailableException e) {
      return unavailable();
    } catch (IOException | UncheckedIOException | StoreException e) {
      LOG.warn("Cannot answer {}: {}", request.getHttpURI().getPath(), OutageLog.describe(e));
      if (e instanceof StoreUnavailableException) {
        return unavailable();
      }
      return Reply.error(
          HttpStatus.INTERNAL_SERVER_ERROR_500,
          Reply.INTERNAL_ERROR,
          "Its files in the store are damaged, or cannot be read: see the server's log");
    }
  }

  private Reply health(Snapshot snapshot) {
    ObjectNode body = Reply.object().put("status", snapshot.stale() ? "stale" : "ok");
    if (snapshot.stale()) {
      body.put("age-seconds", store.age().toSeconds());
    }
    return Reply.ok(body);
  }

  private static Reply badRequest(int status, @Nullable Object message) {
    return Reply.error(status, "BadRequestException", String.valueOf(message));
  }

  private static Reply unavailable() {
    return Reply.error(
        HttpStatus.SERVICE_UNAVAILABLE_503,
        Reply.UNAVAILABLE,
        "The store cannot be read: see the server's log");
  }

  /** In a path, unlike a form, a plus sign is itself. */
  private static String decode(String segment) {
    return URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
