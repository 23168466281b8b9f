package dev.icebergudf.cli.server;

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
 * @param tokens the bearer tokens to accept; without them, every request is answered
 * @param maxStaleness how long after its last read of S3 the server still answers from that
 * @param requestLog takes one line for each request
 */
public record ServerOptions(
    String host,
    int port,
    Optional<BearerTokens> tokens,
    Optional<Keystore> keystore,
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

  /** Plain HTTP on 127.0.0.1, with no tokens and no log. */
  public static ServerOptions loopback(int port) {
    return new ServerOptions(
        "127.0.0.1", port, Optional.empty(), Optional.empty(), Duration.ofHours(1), line -> {});
  }

  public ServerOptions loggingTo(Consumer<String> log) {
    return new ServerOptions(host, port, tokens, keystore, maxStaleness, log);
  }
}
