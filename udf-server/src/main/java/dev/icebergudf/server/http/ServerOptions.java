package dev.icebergudf.server.http;

import dev.icebergudf.server.http.Authorizer.Access;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How a server listens.
 *
 * @param port 0 for any free port
 * @param servesEmptyStore whether a store with no function is served, rather than taken for lost
 * @param maxStaleness how long after its last read of S3 the server still answers from that
 * @param requestLog takes one line for each request
 */
public record ServerOptions(
    String host,
    int port,
    Authorizer authorizer,
    Optional<Keystore> keystore,
    boolean servesEmptyStore,
    Duration maxStaleness,
    Consumer<String> requestLog) {

  /** A PKCS #12 or JKS file that holds the server's key and certificate. */
  public record Keystore(Path file, String password) {
    /** The password is the first line of its file that is not blank. */
    public static Keystore read(Path file, Path passwordFile) throws IOException {
      List<String> lines = SecretFile.lines(SecretFile.read(passwordFile));
      if (lines.isEmpty()) {
        throw new IOException(passwordFile + " is empty");
      }
      return new Keystore(file, lines.get(0));
    }

    @Override
    public String toString() {
      return file.toString();
    }
  }

  /**
   * For a scratch store that this process fills, and serves to engines of its own: plain HTTP on
   * 127.0.0.1, with no log. Every request is answered, even for a secure function.
   */
  public static ServerOptions loopback(int port) {
    return new ServerOptions(
        "127.0.0.1",
        port,
        authorization -> Access.SECURE,
        Optional.empty(),
        /* servesEmptyStore= */ true,
        Duration.ofHours(1),
        line -> {});
  }
}
