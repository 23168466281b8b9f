package dev.icebergudf.server.command;

import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.server.http.Authorizer;
import dev.icebergudf.server.http.BearerTokens;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.http.ServerOptions.Keystore;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves a store until the process is ended. */
@Command(name = "serve", description = "Serve a store, read-only, as an Iceberg REST catalog.")
public sealed class ServeCommand extends Subcommand permits ServerMain {
  @Mixin private StoreOption store = new StoreOption();

  @Option(names = "--port", paramLabel = "PORT", description = "0 is any free port. Default: 8181.")
  private int port = 8181;

  @Option(names = "--host", paramLabel = "HOST", description = "Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description =
          "The bearer tokens to accept, one to a line. Only one that is followed by the word 'secure' reads secure functions. A change applies at once.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--allow-anonymous",
      description = "Listen beyond loopback without a token. No secure function is served.")
  private boolean allowAnonymous;

  @Option(
      names = "--max-staleness",
      paramLabel = "DURATION",
      description = "How long to serve what was last read while S3 is down. Default: 1h.")
  private String maxStaleness = "1h";

  @ArgGroup(exclusive = false, heading = "For TLS:%n")
  private @Nullable Tls tls;

  static final class Tls {
    @Option(
        names = "--keystore",
        paramLabel = "FILE",
        required = true,
        description = "A PKCS #12 or JKS file with the server's key.")
    private Path keystore;

    @Option(
        names = "--keystore-password-file",
        paramLabel = "FILE",
        required = true,
        description = "Holds the keystore's password.")
    private Path passwordFile;
  }

  @Override
  protected void run(PrintWriter out) throws IOException, InterruptedException {
    try (FunctionServer server = FunctionServer.start(store.location(), options(out))) {
      out.println("Serving " + Printable.line(store.location()) + " at " + server.uri());
      server.join();
    }
  }

  ServerOptions options(PrintWriter log) throws IOException {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("--port must be from 0 to 65535, not " + port);
    }
    if (!isLoopback() && tokenFile == null && !allowAnonymous) {
      throw new IllegalArgumentException(
          "Anyone who can reach %s could read every function that is not secure: pass --token-file, or --allow-anonymous"
              .formatted(host));
    }
    return new ServerOptions(
        host,
        port,
        tokenFile == null ? Authorizer.ANONYMOUS : BearerTokens.read(tokenFile),
        tls == null ? Optional.empty() : Optional.of(Keystore.read(tls.keystore, tls.passwordFile)),
        /* servesEmptyStore= */ false,
        CacheSettings.from(Map.of("max-staleness", maxStaleness)).maxStaleness(),
        log::println);
  }

  private boolean isLoopback() throws IOException {
    if (host.isBlank()) {
      throw new IllegalArgumentException("--host is empty");
    }
    try {
      return InetAddress.getByName(host).isLoopbackAddress();
    } catch (UnknownHostException e) {
      throw new IOException("--host " + host + " is not a known host", e);
    }
  }
}
