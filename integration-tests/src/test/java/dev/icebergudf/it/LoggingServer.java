package dev.icebergudf.it;

import dev.icebergudf.server.http.ServerOptions;
import java.util.function.Consumer;

/** A server on loopback whose requests a test can count. */
public final class LoggingServer {
  private LoggingServer() {}

  public static ServerOptions options(int port, Consumer<String> requestLog) {
    ServerOptions quiet = ServerOptions.loopback(port);
    return new ServerOptions(
        quiet.host(),
        quiet.port(),
        quiet.authorizer(),
        quiet.keystore(),
        quiet.servesEmptyStore(),
        quiet.maxStaleness(),
        requestLog);
  }
}
