package dev.icebergudf.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.SelfSignedKey;
import java.io.IOException;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.apache.iceberg.rest.auth.TLSConfigurer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final String CONFIGURER = "rest.client.tls.configurer-impl";
  private static SSLContext context;

  private CatalogServer server;
  private String uri;

  /** Trusts the test's certificate. */
  public static final class Trusting implements TLSConfigurer {
    @Override
    public SSLContext sslContext() {
      return context;
    }
  }

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    context = SelfSignedKey.create(folder.resolve("server.p12")).context();
  }

  @BeforeEach
  void start() throws IOException {
    HttpsServer https = HttpsServer.create(CatalogServer.anyLoopbackPort(), 0);
    https.setHttpsConfigurator(new HttpsConfigurator(context));
    server = new CatalogServer(https);
    uri = server.uri().replace("http:", "https:");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void readsFromATrustedServer() {
    FunctionCatalog catalog = server.client("uri", uri, CONFIGURER, Trusting.class.getName());
    FunctionIdentifier vat = server.put("fin.vat", "19");
    assertThat(catalog.loadFunction(vat).identifier()).isEqualTo(vat);
  }

  @Test
  void refusesAnUnknownCertificate() {
    assertThatThrownBy(server.client("uri", uri)::supportsFunctions)
        .hasMessageContainingAll(uri, "certification path");
    assertThat(server.requests(".*")).isEmpty();
  }

  @Test
  void refusesACertificateForAnotherHost() {
    FunctionCatalog catalog =
        server.client(
            "uri", uri.replace("127.0.0.1", "localhost"), CONFIGURER, Trusting.class.getName());
    assertThatThrownBy(catalog::supportsFunctions).isInstanceOf(CatalogUnavailableException.class);
    assertThat(server.requests(".*")).isEmpty();
  }
}
