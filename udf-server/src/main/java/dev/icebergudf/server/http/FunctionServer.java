package dev.icebergudf.server.http;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import dev.icebergudf.server.http.ServerOptions.Keystore;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.text.Printable;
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
  private interface FeedFactory {
    StoreFeed open() throws IOException;
  }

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

  /** For the request's line and its headers together. */
  private static final int MAX_REQUEST_BYTES = 16 * 1024;

  private final Server jetty;
  private final StoreFeed store;
  private final URI uri;

  private FunctionServer(Server jetty, StoreFeed store, URI uri) {
    this.jetty = jetty;
    this.store = store;
    this.uri = uri;
  }

  public static FunctionServer start(Path storeFolder, ServerOptions options) throws IOException {
    return start(new StoreLocation.Folder(storeFolder), options);
  }

  public static FunctionServer start(StoreLocation location, ServerOptions options)
      throws IOException {
    return start(
        options,
        () ->
            location instanceof StoreLocation.S3
                ? new PollingFeed(location.open(), options)
                : new DirectFeed(location.open(), options));
  }

  /** Asks a store for its contents at each request, and closes it in the end. */
  public static FunctionServer start(FunctionStore store, ServerOptions options)
      throws IOException {
    return start(options, () -> new DirectFeed(store, options));
  }

  private static FunctionServer start(ServerOptions options, FeedFactory feeds) throws IOException {
    Server jetty = new Server();
    ServerConnector connector = connector(jetty, options);
    jetty.addConnector(connector);
    StoreFeed store = feeds.open();
    CatalogHandler handler = new CatalogHandler(store, options.authorizer());
    jetty.setHandler(handler);
    jetty.setErrorHandler(handler::handleError);
    jetty.setRequestLog(
        new CustomRequestLog(
            line -> options.requestLog().accept(Printable.line(line)), LOG_FORMAT));
    try {
      jetty.start();
    } catch (Exception e) {
      LifeCycle.stop(jetty);
      store.close();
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
        store,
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
    store.close();
  }

  private static ServerConnector connector(Server jetty, ServerOptions options) throws IOException {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(MAX_REQUEST_BYTES);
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
