package dev.icebergudf.rest;

import static com.google.common.base.Throwables.getStackTraceAsString;
import static dev.icebergudf.testing.CatalogServer.ANY;
import static dev.icebergudf.testing.CatalogServer.CONFIG;
import static dev.icebergudf.testing.CatalogServer.LOAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.ForbiddenException;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.NotAuthenticatedException;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.Exchange;
import dev.icebergudf.testing.SigV4Check;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.catalog.SessionCatalog.SessionContext;
import org.apache.iceberg.rest.HTTPHeaders;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.auth.AuthManager;
import org.apache.iceberg.rest.auth.AuthSession;
import org.apache.iceberg.rest.auth.DefaultAuthSession;
import org.apache.iceberg.util.JsonUtil;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The managers come from a second copy of Iceberg, as they do in an engine. */
@Timeout(120)
class AuthManagersTest {
  private static final String TOKENS = "/v1/oauth/tokens";
  private static final SigV4Check KEY =
      new SigV4Check("test-id", "test-secret", "eu-west-1", "glue");
  private static final Map<String, String> SIGV4 =
      Map.of(
          "rest.auth.type", "sigv4",
          "rest.access-key-id", KEY.keyId(),
          "rest.secret-access-key", KEY.secret(),
          "rest.signing-region", KEY.region(),
          "rest.signing-name", KEY.service());
  private static final Map<String, String> CUSTOM =
      Map.of("rest.auth.type", Badges.class.getName());

  private static URLClassLoader libraries;

  @RegisterExtension final CatalogServer server = new CatalogServer();
  private final FunctionIdentifier vat = server.put("fin.\"a b+é\".vat", "19");
  private final List<FunctionCatalog> clients = new ArrayList<>();

  /** A user's manager, which tells the server which of its sessions was used. */
  public static final class Badges implements AuthManager {
    private Path closedMarker;

    public Badges(String name) {}

    @Override
    public AuthSession initSession(RESTClient client, Map<String, String> properties) {
      if (properties.containsKey("badge.secret")) {
        throw new IllegalStateException("No badge for " + properties.get("badge.secret"));
      }
      if (properties.containsKey("badge.office")) {
        client.head(properties.get("badge.office"), Map.of(), error -> {});
      }
      return badge("visitor");
    }

    @Override
    public AuthSession catalogSession(RESTClient client, Map<String, String> properties) {
      closedMarker =
          properties.containsKey("badge.closed") ? Path.of(properties.get("badge.closed")) : null;
      return badge("staff");
    }

    @Override
    public AuthSession contextualSession(SessionContext context, AuthSession parent) {
      return badge(context.identity() + " " + context.sessionId());
    }

    @Override
    public void close() {
      if (closedMarker != null) {
        closedMarker.toFile().mkdir();
      }
    }

    private static AuthSession badge(String text) {
      return DefaultAuthSession.of(HTTPHeaders.of(Map.of("X-Badge", text)));
    }
  }

  @BeforeAll
  static void copyTheClassPath() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry :
        Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    libraries = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  @AfterAll
  static void closeTheCopy() throws IOException {
    libraries.close();
  }

  @AfterEach
  void closeClients() {
    clients.forEach(FunctionCatalog::close);
  }

  @Test
  void signsEveryRouteWithSigV4() {
    server.on(ANY, KEY.guarding(server::serve));
    FunctionCatalog catalog = client(SIGV4, "warehouse", "1:a b/c+d", "header.X-Team", "tax");
    assertThat(catalog.loadFunction(vat).identifier()).isEqualTo(vat);
    assertThat(catalog.listFunctions(vat.namespace())).containsExactly(vat);
    assertThat(catalog.listNamespaces(List.of("fin"))).containsExactly(vat.namespace());
  }

  @Test
  void theServerRefusesAnotherKey() {
    server.on(ANY, KEY.guarding(server::serve));
    assertThatThrownBy(() -> client(SIGV4, "rest.secret-access-key", "wrong").loadFunction(vat))
        .isInstanceOf(ForbiddenException.class);
  }

  @Test
  void signsAgainAfterARedirect() {
    server.on(ANY, KEY.guarding(server::serve));
    server.on(
        ".*/old",
        KEY.guarding(exchange -> exchange.withHeader("Location", "vat?via=old").reply(307, "")));
    client(SIGV4).loadFunction(new FunctionIdentifier(vat.namespace(), "old"));
    assertThat(server.requests(".*/vat"))
        .map(Exchange::query)
        .containsExactly(Map.of("via", "old"));
  }

  @Test
  void signsOverAnOAuthTokenAndReplacesOneThatIsTurnedDown() {
    AtomicInteger issued = new AtomicInteger();
    server.on(ANY, KEY.guarding(server::serve));
    server.on(
        TOKENS,
        exchange ->
            exchange.json(
                Map.of("access_token", "t" + issued.incrementAndGet(), "token_type", "bearer")));
    server.on(
        LOAD,
        KEY.guarding(
            exchange -> {
              if (exchange.header("Original-Authorization").equals("Bearer t1")) {
                exchange.reply(401, "");
              } else {
                server.serve(exchange);
              }
            }));
    client(SIGV4, "rest.auth.type", "oauth2", "rest.sigv4-enabled", "true", "credential", "a:b")
        .loadFunction(vat);
    assertThat(headers(LOAD, "Original-Authorization")).containsExactly("Bearer t1", "Bearer t2");
  }

  @Test
  void getsATokenForAGoogleServiceAccount(@TempDir Path folder) throws Exception {
    server.on(
        "/token", exchange -> exchange.json(Map.of("access_token", "g-1", "expires_in", 3600)));
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    String key =
        Base64.getEncoder().encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
    Map<String, String> account =
        Map.of(
            "type", "service_account",
            "client_id", "1",
            "client_email", "reader@example.invalid",
            "private_key_id", "1",
            "private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n",
            "token_uri", server.uri() + "/token");
    Path file =
        Files.writeString(
            folder.resolve("key.json"), JsonUtil.mapper().writeValueAsString(account));

    client(Map.of("rest.auth.type", "Google", "gcp.auth.credentials-path", file.toString()))
        .loadFunction(vat);
    assertThat(headers("/v1/.*", "Authorization")).containsExactly("Bearer g-1", "Bearer g-1");
    assertThat(server.requests("/token")).hasSize(1);
  }

  @Test
  void drivesAUsersOwnManagerAsIcebergDoes(@TempDir Path folder) {
    Path closed = folder.resolve("closed");
    FunctionCatalog catalog = client(CUSTOM, "badge.closed", closed.toString());
    catalog.loadFunction(vat);
    for (String token : List.of("one", "two", "one")) {
      catalog.forUser(new CatalogUser("ann", Map.of("token", token), Map.of())).loadFunction(vat);
    }
    assertThat(closed).doesNotExist();
    catalog.close();

    assertThat(closed).exists();
    assertThat(headers(CONFIG, "X-Badge")).containsExactly("visitor");
    List<String> badges = headers(LOAD, "X-Badge");
    assertThat(badges.get(0)).isEqualTo("staff");
    assertThat(badges.get(1))
        .startsWith("ann ")
        .isNotEqualTo(badges.get(2))
        .isEqualTo(badges.get(3));
  }

  @Test
  void reportsAManagersFailureWithoutItsSecrets() {
    assertThatThrownBy(() -> client(CUSTOM, "badge.secret", "hunter2").loadFunction(vat))
        .isInstanceOf(NotAuthenticatedException.class)
        .hasMessageContainingAll(Badges.class.getName(), "No badge for ***")
        .satisfies(e -> assertThat(getStackTraceAsString(e)).doesNotContain("hunter2"));
  }

  @Test
  void aManagerThatHangsIsAnOutage() {
    server.on("/office", Exchange::hang);
    FunctionCatalog catalog =
        client(CUSTOM, "badge.office", "office", "rest.client.request-timeout-ms", "1000");
    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .isInstanceOf(CatalogUnavailableException.class)
        .hasMessageContaining(Badges.class.getName());
  }

  @ParameterizedTest
  @ValueSource(strings = {"sigv4", "google"})
  void namesTheClassThatTheEngineLacks(String type) {
    Map<String, String> properties = Map.of("uri", server.uri(), "rest.auth.type", type);
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> RestFunctionCatalog.create(properties, ClassLoader.getPlatformClassLoader()))
        .withMessageContainingAll("Cannot load org.apache.iceberg.", "rest.auth.type=" + type);
  }

  private FunctionCatalog client(Map<String, String> base, String... more) {
    Map<String, String> properties = new HashMap<>(base);
    properties.put("uri", server.uri());
    for (int i = 0; i < more.length; i += 2) {
      properties.put(more[i], more[i + 1]);
    }
    FunctionCatalog client = RestFunctionCatalog.create(properties, libraries);
    clients.add(client);
    return client;
  }

  private List<String> headers(String path, String name) {
    return server.requests(path).stream().map(request -> request.header(name)).toList();
  }
}
