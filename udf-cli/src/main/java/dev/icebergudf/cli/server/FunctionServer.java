package dev.icebergudf.cli.server;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import dev.icebergudf.cli.server.ServerOptions.Keystore;
import dev.icebergudf.cli.store.FunctionStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http.UriCompliance.Violation;
import org.eclipse.jetty.server.CustomRequestLog;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** A running, read-only REST catalog over a store. */
public final class FunctionServer implements AutoCloseable {
  private static final String LOG_FORMAT =
      "%{yyyy-MM-dd'T'HH:mm:ss.SSSXXX|UTC}t %{client}a \"%r\" %s %O %{ms}Tms";

  /** A name may hold any character, and the path is split before it is decoded. */
  private static final UriCompliance ANY_NAME =
      UriCompliance.DEFAULT.with(
          "ANY_NAME",
          Violation.AMBIGUOUS_PATH_SEPARATOR,
          Violation.AMBIGUOUS_PATH_SEGMENT,
          Violation.AMBIGUOUS_PATH_ENCODING,
          Violation.SUSPICIOUS_PATH_CHARACTERS);

  private final Server jetty;
  private final URI uri;

  private FunctionServer(Server jetty, URI uri) {
    this.jetty = jetty;
    this.uri = uri;
  }

  public static FunctionServer start(Path storeFolder, ServerOptions options) throws IOException {
    Server jetty = new Server();
    jetty.setHandler(new CatalogHandler(FunctionStore.open(storeFolder), options.tokens()));
    jetty.setErrorHandler(CatalogHandler::handleError);
    jetty.setRequestLog(new CustomRequestLog(options.requestLog()::accept, LOG_FORMAT));
    ServerConnector connector = connector(jetty, options);
    jetty.addConnector(connector);
    try {
      jetty.start();
    } catch (Exception e) {
      LifeCycle.stop(jetty);
      throw new IOException(
          "Cannot serve on %s: %s"
              .formatted(
                  HostAndPort.fromParts(options.host(), options.port()),
                  Throwables.getRootCause(e).getMessage()),
          e);
    }
    String scheme = options.keystore().isPresent() ? "https://" : "http://";
    return new FunctionServer(
        jetty,
        URI.create(scheme + HostAndPort.fromParts(options.host(), connector.getLocalPort())));
  }

  /** The catalog URI to give to clients. */
  public URI uri() {
    return uri;
  }

  /** Waits until the server has been closed. */
  public void join() throws InterruptedException {
    jetty.join();
  }

  @Override
  public void close() {
    LifeCycle.stop(jetty);
  }

  private static ServerConnector connector(Server jetty, ServerOptions options) throws IOException {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setUriCompliance(ANY_NAME);
    ServerConnector connector;
    if (options.keystore().isPresent()) {
      // There is one site, and health probes reach it by address, not by the certificate's name.
      http.addCustomizer(new SecureRequestCustomizer(/* sniHostCheck= */ false));
      connector =
          new ServerConnector(
              jetty, tls(options.keystore().get()), new HttpConnectionFactory(http));
    } else {
      connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
    }
    connector.setHost(options.host());
    connector.setPort(options.port());
    connector.setAcceptQueueSize(1024);
    return connector;
  }

  private static SslContextFactory.Server tls(Keystore keystore) throws IOException {
    if (!Files.isRegularFile(keystore.file())) {
      throw new NoSuchFileException(keystore.file().toString());
    }
    try {
      KeyStore keys =
          KeyStore.getInstance(keystore.file().toFile(), keystore.password().toCharArray());
      for (String alias : Collections.list(keys.aliases())) {
        if (keys.isKeyEntry(alias)) {
          SslContextFactory.Server tls = new SslContextFactory.Server();
          tls.setKeyStore(keys);
          tls.setKeyStorePassword(keystore.password());
          return tls;
        }
      }
    } catch (IOException | GeneralSecurityException e) {
      throw new IOException("Cannot open the keystore " + keystore + ": " + e.getMessage(), e);
    }
    throw new IOException("The keystore " + keystore + " holds no private key");
  }
}
