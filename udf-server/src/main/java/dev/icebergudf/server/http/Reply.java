package dev.icebergudf.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A status with a body. It may be sent any number of times. */
record Reply(int status, String contentType, ByteBuffer body, Optional<String> errorType) {
  static final String JSON = "application/json";
  static final String INTERNAL_ERROR = "InternalServerError";
  static final String UNAVAILABLE = "ServiceUnavailableException";
  static final String NOT_AUTHORIZED = "NotAuthorizedException";
  static final String FORBIDDEN = "ForbiddenException";
  static final Reply NO_CONTENT =
      new Reply(HttpStatus.NO_CONTENT_204, JSON, ByteBuffer.allocate(0), Optional.empty());

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static Reply ok(ObjectNode body) {
    return ok(JSON, body.toString().getBytes(UTF_8));
  }

  static Reply ok(String contentType, byte[] body) {
    return new Reply(HttpStatus.OK_200, contentType, ByteBuffer.wrap(body), Optional.empty());
  }

  /** The REST spec's {@code IcebergErrorResponse}. */
  static Reply error(int status, String type, String message) {
    ObjectNode body = object();
    body.putObject("error").put("message", message).put("type", type).put("code", status);
    return new Reply(status, JSON, UTF_8.encode(body.toString()), Optional.of(type));
  }

  void send(Response response, Callback callback) {
    response.setStatus(status);
    if (body.hasRemaining()) {
      response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
    }
    response.write(true, body.duplicate(), callback);
  }
}
