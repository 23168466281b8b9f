package dev.icebergudf.cli.server;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How a server listens.
 *
 * @param port 0 for any free port
 * @param tokens the bearer tokens to accept; without them, every request is answered
 * @param requestLog takes one line for each request
 */
public record ServerOptions(
    String host,
    int port,
    Optional<BearerTokens> tokens,
    Optional<Keystore> keystore,
    Consumer<String> requestLog) {

  /** A PKCS #12 or JKS file that holds the server's key and certificate. */
  public record Keystore(Path file, String password) {
    @Override
    public String toString() {
      return file.toString();
    }
  }

  /** Plain HTTP on 127.0.0.1, with no tokens and no log. */
  public static ServerOptions loopback(int port) {
    return new ServerOptions("127.0.0.1", port, Optional.empty(), Optional.empty(), line -> {});
  }
}
