package dev.icebergudf.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A status with a JSON body. */
record Reply(int status, String body) {
  static final Reply NO_CONTENT = new Reply(HttpStatus.NO_CONTENT_204, "");

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static Reply ok(ObjectNode body) {
    return new Reply(HttpStatus.OK_200, body.toString());
  }

  /** The REST spec's {@code IcebergErrorResponse}. */
  static Reply error(int status, String type, String message) {
    ObjectNode body = object();
    body.putObject("error").put("message", message).put("type", type).put("code", status);
    return new Reply(status, body.toString());
  }

  void send(Response response, Callback callback) {
    response.setStatus(status);
    if (!body.isEmpty()) {
      response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    }
    response.write(true, ByteBuffer.wrap(body.getBytes(UTF_8)), callback);
  }
}
