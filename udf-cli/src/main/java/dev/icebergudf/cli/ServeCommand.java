package dev.icebergudf.cli;

import dev.icebergudf.cli.server.BearerTokens;
import dev.icebergudf.cli.server.FunctionServer;
import dev.icebergudf.cli.server.ServerOptions;
import dev.icebergudf.cli.server.ServerOptions.Keystore;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serve a store, read-only, as an Iceberg REST catalog.")
@SuppressWarnings("NullAway.Init")
final class ServeCommand extends Subcommand {
  @Mixin private StoreOption store = new StoreOption();

  @Option(names = "--port", paramLabel = "PORT", description = "0 is any free port. Default: 8181.")
  private int port = 8181;

  @Option(names = "--host", paramLabel = "HOST", description = "Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "The bearer tokens to accept, one to a line.")
  private @Nullable Path tokenFile;

  @Option(names = "--allow-anonymous", description = "Listen beyond loopback without a token.")
  private boolean allowAnonymous;

  @ArgGroup(exclusive = false, heading = "For TLS:%n")
  private @Nullable Tls tls;

  @SuppressWarnings("NullAway.Init")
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
  void run(PrintWriter out) throws IOException, InterruptedException {
    try (FunctionServer server = FunctionServer.start(store.location().folder(), options(out))) {
      out.println("Serving " + store.location() + " at " + server.uri());
      server.join();
    }
  }

  ServerOptions options(PrintWriter log) throws IOException {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("--port must be from 0 to 65535, not " + port);
    }
    if (!isLoopback() && tokenFile == null && !allowAnonymous) {
      throw new IllegalArgumentException(
          "Anyone who can reach %s could read every function: pass --token-file, or --allow-anonymous"
              .formatted(host));
    }
    return new ServerOptions(
        host,
        port,
        tokenFile == null ? Optional.empty() : Optional.of(new BearerTokens(secrets(tokenFile))),
        tls == null
            ? Optional.empty()
            : Optional.of(new Keystore(tls.keystore, secrets(tls.passwordFile).get(0))),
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

  /** The lines of a file that are not blank. There is at least one. */
  private static List<String> secrets(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not a file");
    }
    List<String> lines;
    try {
      lines =
          Files.readString(file)
              .replace("\uFEFF", "")
              .lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty())
              .toList();
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8 text", e);
    }
    if (lines.isEmpty()) {
      throw new IOException(file + " is empty");
    }
    return lines;
  }
}
