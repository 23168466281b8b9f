package dev.icebergudf.server.http;

import dev.icebergudf.server.TestStore;
import dev.icebergudf.server.location.StoreLocation;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;

/** Starts a server as {@code serve} does with no token file, and sends it requests. */
final class Servers {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private Servers() {}

  static FunctionServer serve(TestStore store, Duration maxStaleness) throws IOException {
    return FunctionServer.start(
        StoreLocation.parse(store.location()),
        new ServerOptions(
            "127.0.0.1",
            0,
            Authorizer.ANONYMOUS,
            Optional.empty(),
            /* servesEmptyStore= */ false,
            maxStaleness,
            line -> {}));
  }

  /** The status, and then the body. */
  static String get(FunctionServer server, String path) throws Exception {
    HttpRequest request = HttpRequest.newBuilder(URI.create(server.uri() + path)).build();
    HttpResponse<String> response = HTTP.send(request, BodyHandlers.ofString());
    return response.statusCode() + " " + response.body();
  }
}
