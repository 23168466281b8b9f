package dev.icebergudf.rest.http;

import java.util.Optional;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.reactor.ssl.SSLBufferMode;
import org.apache.hc.core5.util.Timeout;

/**
 * Makes an Apache client from Iceberg's {@code rest.client.*} properties. Iceberg's own client is
 * not used, since it follows redirects to any server, reads bodies of any size, and can be given
 * neither a deadline nor a rule for retries.
 */
final class HttpClients {
  private static final String PREFIX = "rest.client.";
  private static final String TLS_CONFIGURER = PREFIX + "tls.configurer-impl";
  private static final int DEFAULT_CONNECTIONS = 100;

  private HttpClients() {}

  static int maxConnections(RestSettings settings) {
    return settings.number(PREFIX + "max-connections", 1).orElse(DEFAULT_CONNECTIONS);
  }

  /** A client that keeps no cookies, and leaves redirects and retries to its caller. */
  static CloseableHttpClient create(RestSettings settings, ClassLoader libraries) {
    // With no socket timeout, the operation's deadline ends a silent request.
    ConnectionConfig timeouts =
        ConnectionConfig.custom()
            .setConnectTimeout(timeout(settings, "connection-timeout-ms", 10_000))
            .setSocketTimeout(timeout(settings, "socket-timeout-ms", 0))
            .build();
    PoolingHttpClientConnectionManagerBuilder pool =
        PoolingHttpClientConnectionManagerBuilder.create()
            .useSystemProperties()
            .setDefaultConnectionConfig(timeouts)
            .setMaxConnTotal(maxConnections(settings))
            .setMaxConnPerRoute(
                settings.number(PREFIX + "connections-per-route", 1).orElse(DEFAULT_CONNECTIONS));
    settings
        .optional(TLS_CONFIGURER)
        .ifPresent(name -> pool.setTlsSocketStrategy(tls(name.strip(), settings, libraries)));
    HttpClientBuilder client =
        HttpClientBuilder.create()
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableCookieManagement();
    settings.optional(PREFIX + "user-agent").ifPresent(client::setUserAgent);
    setProxy(settings, client);
    return client.setConnectionManager(pool.build()).build();
  }

  private static Timeout timeout(RestSettings settings, String name, int fallback) {
    return Timeout.ofMilliseconds(settings.number(PREFIX + name, 0).orElse(fallback));
  }

  private static void setProxy(RestSettings settings, HttpClientBuilder client) {
    Optional<String> host = settings.optional(PREFIX + "proxy.hostname");
    Optional<Integer> port = settings.number(PREFIX + "proxy.port", 1);
    if (host.isEmpty() || port.isEmpty()) {
      return;
    }
    client.setProxy(new HttpHost(host.get(), port.get()));
    Optional<String> user = settings.optional(PREFIX + "proxy.username");
    Optional<String> password = settings.optional(PREFIX + "proxy.password");
    if (user.isPresent() && password.isPresent()) {
      BasicCredentialsProvider credentials = new BasicCredentialsProvider();
      credentials.setCredentials(
          new AuthScope(host.get(), port.get()),
          new UsernamePasswordCredentials(user.get(), password.get().toCharArray()));
      client.setDefaultCredentialsProvider(credentials);
    }
  }

  private static TlsSocketStrategy tls(String name, RestSettings settings, ClassLoader libraries) {
    IcebergObject configurer =
        IcebergObject.create(
            TLS_CONFIGURER, name, "rest.auth.TLSConfigurer", libraries, IcebergObject::construct);
    configurer.call("initialize", settings.properties());
    HostnameVerifier verifier =
        configurer.find("hostnameVerifier", HostnameVerifier.class).orElse(null);
    return new DefaultClientTlsStrategy(
        configurer.get("sslContext", SSLContext.class),
        configurer.find("supportedProtocols", String[].class).orElse(null),
        configurer.find("supportedCipherSuites", String[].class).orElse(null),
        SSLBufferMode.STATIC,
        verifier == null ? HostnameVerificationPolicy.BUILTIN : HostnameVerificationPolicy.CLIENT,
        verifier);
  }
}
