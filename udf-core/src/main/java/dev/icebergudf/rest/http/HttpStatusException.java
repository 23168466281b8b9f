package dev.icebergudf.rest.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.ForbiddenException;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.NotAuthenticatedException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.iceberg.util.JsonUtil;

/**
 * An answer that is not a success. It goes by the HTTP status: the code in the body, which
 * Iceberg's own handlers trust, may be missing or wrong.
 */
public final class HttpStatusException extends RuntimeException {
  private final transient Request request;
  private final int status;
  private final String type;

  private HttpStatusException(Request request, int status, String type, String message) {
    super(message);
    this.request = request;
    this.status = status;
    this.type = type;
  }

  /** Reads the REST spec's error body or OAuth's. Any other body is left out of the message. */
  public static HttpStatusException of(
      Request request,
      int status,
      Optional<Duration> retryAfter,
      byte[] body,
      RestOperation operation) {
    JsonNode json = jsonOrMissing(body);
    JsonNode error = json.path("error");
    String type = (error.isTextual() ? error : error.path("type")).asText("");
    String detail =
        (error.isTextual() ? json.path("error_description") : error.path("message")).asText("");
    String said = type.isEmpty() || detail.isEmpty() ? type + detail : type + ": " + detail;
    String message =
        request
            + " answered HTTP "
            + status
            + retryAfter
                .filter(wait -> !wait.isZero())
                .map(wait -> " (retry after " + wait.toSeconds() + " s)")
                .orElse("");
    return new HttpStatusException(
        request, status, type, said.isEmpty() ? message : message + ": " + operation.quote(said));
  }

  /** The request as it was sent. */
  public Request request() {
    return request;
  }

  public int status() {
    return status;
  }

  /** Whether this is a 404 whose body gives this error type. A proxy's 404 gives none. */
  public boolean isNotFound(String errorType) {
    return status == 404 && type.equals(errorType);
  }

  public boolean asksForNewToken() {
    return status == 401 || status == 419;
  }

  public boolean isOutage() {
    return status >= 500 || status == 408 || status == 429;
  }

  /** The failure to report when the status has no meaning of its own for the route. */
  public FunctionCatalogException toFailure() {
    if (isOutage()) {
      return new CatalogUnavailableException("The catalog is unavailable: " + getMessage(), null);
    }
    if (asksForNewToken()) {
      return new NotAuthenticatedException("Not authenticated: " + getMessage());
    }
    if (status == 403) {
      return new ForbiddenException("Forbidden: " + getMessage());
    }
    return new FunctionCatalogException("The catalog refused a request: " + getMessage());
  }

  private static JsonNode jsonOrMissing(byte[] body) {
    try {
      return JsonUtil.mapper().readTree(body);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }
}
