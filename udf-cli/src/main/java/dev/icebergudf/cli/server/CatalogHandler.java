package dev.icebergudf.cli.server;

import com.google.common.base.Splitter;
import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.cli.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What every route shares: authentication, the refusal of writes, health, and error bodies. */
final class CatalogHandler extends Handler.Abstract {
  private static final Logger LOG = LoggerFactory.getLogger(CatalogHandler.class);

  private final FunctionStore store;
  private final CatalogRoutes routes;
  private final Optional<BearerTokens> tokens;

  CatalogHandler(FunctionStore store, Optional<BearerTokens> tokens) {
    this.store = store;
    this.routes = new CatalogRoutes(store);
    this.tokens = tokens;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    answer(request, response).send(response, callback);
    return true;
  }

  /** Gives the spec's error body to a request that Jetty itself turns down. */
  static boolean handleError(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    String type = status < 500 ? "BadRequestException" : "InternalServerError";
    String message = String.valueOf(request.getAttribute(ErrorHandler.ERROR_MESSAGE));
    Reply.error(status, type, message).send(response, callback);
    return true;
  }

  private Reply answer(Request request, Response response) {
    String path = request.getHttpURI().getPath();
    boolean health = path.equals("/health");
    String authorization = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    if (!health && tokens.isPresent() && !tokens.get().accept(authorization)) {
      response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
      return Reply.error(
          HttpStatus.UNAUTHORIZED_401, "NotAuthorizedException", "A valid bearer token is needed");
    }
    boolean head = HttpMethod.HEAD.is(request.getMethod());
    if (!head && !HttpMethod.GET.is(request.getMethod())) {
      response.getHeaders().put(HttpHeader.ALLOW, "GET, HEAD");
      return Reply.error(
          HttpStatus.METHOD_NOT_ALLOWED_405,
          "UnsupportedOperationException",
          "This catalog is read-only: change functions with iceberg-udf publish");
    }
    try {
      // Without this, a store that is gone would look like one whose functions were all dropped.
      store.check();
    } catch (IOException | StoreException e) {
      LOG.warn("The store cannot be read: {}", e.getMessage());
      return Reply.error(
          HttpStatus.SERVICE_UNAVAILABLE_503,
          "ServiceUnavailableException",
          "The store cannot be read: see the server's log");
    }
    return health ? Reply.ok(Reply.object().put("status", "ok")) : route(request, path, head);
  }

  /** In a path, unlike a form, a plus sign is itself. */
  private static String decode(String segment) {
    return URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private Reply route(Request request, String path, boolean head) {
    List<String> segments =
        Splitter.on('/').splitToStream(path).skip(1).map(CatalogHandler::decode).toList();
    try {
      return routes
          .answer(segments, Request.extractQueryParameters(request), head)
          .orElseGet(
              () ->
                  Reply.error(HttpStatus.NOT_FOUND_404, "NotFoundException", "No route: " + path));
    } catch (BadRequestException e) {
      return Reply.error(
          HttpStatus.BAD_REQUEST_400, "BadRequestException", String.valueOf(e.getMessage()));
    } catch (IOException | UncheckedIOException | StoreException e) {
      LOG.warn("Cannot answer {}: {}", path, e.getMessage());
      return Reply.error(
          HttpStatus.INTERNAL_SERVER_ERROR_500,
          "InternalServerError",
          "Cannot read from the store: " + e.getMessage());
    }
  }
}
