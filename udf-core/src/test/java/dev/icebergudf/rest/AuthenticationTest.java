package dev.icebergudf.rest;

import static com.google.common.base.Throwables.getStackTraceAsString;
import static dev.icebergudf.testing.CatalogServer.LOAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.NotAuthenticatedException;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.Exchange;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.rest.auth.OAuth2Properties;
import org.apache.iceberg.util.JsonUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuthenticationTest {
  private static final String TOKENS = "/v1/oauth/tokens";

  @RegisterExtension final CatalogServer server = new CatalogServer();
  private final FunctionIdentifier vat = server.put("fin.vat", "19");
  private final AtomicInteger issued = new AtomicInteger();

  @BeforeEach
  void issueTokens() {
    server.on(TOKENS, exchange -> issue(exchange, 3600));
  }

  @Test
  void sendsABearerTokenAndCustomHeaders() {
    server.client("token", "t-1234\n", "header.X-Team", "tax").loadFunction(vat);
    assertThat(server.requests(".*"))
        .map(request -> request.header("Authorization") + " " + request.header("X-Team"))
        .containsExactly("Bearer t-1234 tax", "Bearer t-1234 tax");
  }

  @Test
  void sendsBasicCredentials() {
    server
        .client(
            "rest.auth.type",
            "BASIC",
            "rest.auth.basic.username",
            "ann",
            "rest.auth.basic.password",
            "secret")
        .loadFunction(vat);
    assertThat(identities()).containsExactly("Basic YW5uOnNlY3JldA==");
  }

  @Test
  void fetchesOneTokenFromTheNamedServer() {
    try (CatalogServer tokens = new CatalogServer()) {
      tokens.on("/token", exchange -> issue(exchange, 3600));
      FunctionCatalog catalog =
          server.client(
              "credential",
              "app:s&c:ret",
              "scope",
              "read",
              "audience",
              "lake",
              "oauth2-server-uri",
              tokens.uri() + "/token");
      catalog.loadFunction(vat);
      catalog.loadFunction(vat);

      assertThat(tokens.requests(".*"))
          .map(Exchange::form)
          .containsExactly(
              Map.of(
                  "grant_type",
                  "client_credentials",
                  "client_id",
                  "app",
                  "client_secret",
                  "s&c:ret",
                  "scope",
                  "read",
                  "audience",
                  "lake"));
      assertThat(identities()).containsExactly("Bearer token-1", "Bearer token-1");
    }
  }

  @Test
  void replacesAnExpiredTokenBeforeUse() {
    server.on(TOKENS, exchange -> issue(exchange, issued.get() == 0 ? 0 : 3600));
    server.client("credential", "app:secret").loadFunction(vat);
    assertThat(identities()).containsExactly("Bearer token-2");
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 419})
  void replacesATokenThatIsTurnedDown(int status) {
    turnDown("token-1", status);
    assertThat(server.client("credential", "app:secret").loadFunction(vat).identifier())
        .isEqualTo(vat);
    assertThat(identities()).containsExactly("Bearer token-1", "Bearer token-2");
  }

  @ParameterizedTest
  @CsvSource({"credential, 2", "token, 1"})
  void triesOnceMoreAndOnlyWithANewToken(String key, int attempts) {
    server.on(LOAD, exchange -> exchange.reply(401, ""));
    assertThatThrownBy(() -> server.client(key, "app:secret").loadFunction(vat))
        .isInstanceOf(NotAuthenticatedException.class)
        .hasMessageContaining("401");
    assertThat(identities()).hasSize(attempts);
  }

  @Test
  void recoversFromAnOutageOfTheTokenServer() {
    FunctionCatalog catalog = server.client("credential", "app:secret");
    catalog.loadFunction(vat);
    turnDown("token-1", 401);
    server.on(TOKENS, exchange -> exchange.reply(503, ""));
    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .isInstanceOf(CatalogUnavailableException.class)
        .hasMessageContaining(TOKENS);

    issueTokens();
    assertThat(catalog.loadFunction(vat).identifier()).isEqualTo(vat);
  }

  @Test
  void retriesAPassingFaultOfTheTokenServer() {
    server.on(
        TOKENS,
        exchange -> {
          issueTokens();
          exchange.withHeader("Retry-After", "0").reply(502, "");
        });
    assertThat(server.client("credential", "app:secret").loadFunction(vat).identifier())
        .isEqualTo(vat);
  }

  @Test
  void labelsAFormAsOneWhateverTheCustomHeadersSay() {
    server.client("credential", "app:secret", "header.content-type", "text/x").loadFunction(vat);
    assertThat(server.requests(".*"))
        .map(request -> request.header("Content-Type"))
        .containsExactly("application/x-www-form-urlencoded", "text/x", "text/x");
  }

  @Test
  void readsOnlyItsOwnPropertiesFromTheEnvironment() {
    configure(Map.of("header.X-Leak", "env:TEST_CREDENTIAL"));
    server
        .client("credential", "env:TEST_CREDENTIAL", "warehouse", "env:TEST_NOT_SET")
        .loadFunction(vat);
    assertThat(server.requests(TOKENS).get(0).form())
        .containsEntry("client_secret", "from-the-environment");
    assertThat(server.requests(CatalogServer.CONFIG).get(0).query()).isEmpty();
    assertThat(server.requests(LOAD).get(0).header("X-Leak")).isEqualTo("env:TEST_CREDENTIAL");
  }

  @Test
  void theServerMayChangeTheTokenButNotTheType() {
    configure(Map.of("rest.auth.type", "com.example.Other", "token", "theirs"));
    server.client("token", "ours").loadFunction(vat);
    server.client().loadFunction(vat);
    assertThat(identities()).containsExactly("Bearer theirs", null);
  }

  @Test
  void exchangesAJwtForEachUser() throws IOException {
    FunctionCatalog catalog = server.client("credential", "app:secret");
    for (String name : List.of("ann", "bob \"b\"", "ann")) {
      catalog.forUser(new CatalogUser(name, Map.of(), Map.of("source", "cli"))).loadFunction(vat);
    }

    assertThat(identities()).containsExactly("Bearer token-2", "Bearer token-3", "Bearer token-2");
    Exchange exchange = server.requests(TOKENS).get(2);
    assertThat(exchange.header("Authorization")).isEqualTo("Bearer token-1");
    assertThat(exchange.form())
        .containsEntry("grant_type", "urn:ietf:params:oauth:grant-type:token-exchange")
        .containsEntry("subject_token_type", OAuth2Properties.JWT_TOKEN_TYPE)
        .containsEntry("actor_token", "token-1");
    String payload = Splitter.on('.').splitToList(exchange.form().get("subject_token")).get(1);
    JsonNode claims = JsonUtil.mapper().readTree(Base64.getUrlDecoder().decode(payload));
    assertThat(claims.get("sub").asText()).isEqualTo("bob \"b\"");
    assertThat(claims.get("source").asText()).isEqualTo("cli");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        OAuth2Properties.JWT_TOKEN_TYPE,
        OAuth2Properties.ID_TOKEN_TYPE,
        OAuth2Properties.ACCESS_TOKEN_TYPE
      })
  void aUserCannotChooseWhomTheyAreExchangedAs(String type) {
    String asBoss = Jwts.unsigned(new CatalogUser("boss", Map.of(), Map.of()));
    FunctionCatalog catalog = server.client("credential", "app:secret").forUser(ann(type, asBoss));

    assertThatThrownBy(() -> catalog.loadFunction(vat))
        .isInstanceOf(NotAuthenticatedException.class)
        .hasMessageContaining(type)
        .hasMessageNotContaining(asBoss);
    assertThat(server.requests(TOKENS)).noneMatch(sent -> sent.form().containsKey("subject_token"));
  }

  @Test
  void keepsUsersOfOneNameApartByTheirCredentials() {
    FunctionCatalog catalog =
        server.client("rest.auth.type", "oauth2", "header.authorization", "Bearer admin");
    catalog.forUser(ann("token", "own-token")).loadFunction(vat);
    catalog.forUser(ann("credential", "ann:one")).loadFunction(vat);
    catalog.forUser(ann("credential", "ann:two")).loadFunction(vat);
    catalog.forUser(ann(OAuth2Properties.ID_TOKEN_TYPE, "id-token")).loadFunction(vat);

    assertThat(identities())
        .containsExactly("Bearer own-token", "Bearer token-1", "Bearer token-2", "Bearer token-3");
    assertThat(server.requests(TOKENS).get(2).form()).containsEntry("subject_token", "id-token");
  }

  @Test
  void replacesAnActorTokenThatIsTurnedDown() {
    server.on(
        TOKENS,
        exchange -> {
          if ("token-1".equals(exchange.form().get("actor_token"))) {
            exchange.reply(400, "{\"error\": \"invalid_request\"}");
          } else {
            issue(exchange, 3600);
          }
        });
    server.client("credential", "app:secret").forUser(ann("other", "x")).loadFunction(vat);
    assertThat(identities()).containsExactly("Bearer token-3");
  }

  @Test
  void neverLendsTheCatalogsTokenToARefusedUser() {
    server.on(TOKENS, exchange -> exchange.reply(400, "{\"error\": \"invalid_grant\"}"));
    FunctionCatalog asAnn = server.client("token", "admin").forUser(ann("other", "x"));
    assertThatThrownBy(() -> asAnn.loadFunction(vat))
        .isInstanceOf(NotAuthenticatedException.class)
        .hasMessageContaining("invalid_grant");
    assertThat(identities()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      token        | hunter2     | /v1/config       | 403 | {"error": {"message": "Bad token hunter2"}}
      header.X-Key | hunter2     | /v1/config       | 400 | {"error": {"message": "Bad key hunter2"}}
      token        | hunter2     | /v1/config       | 400 | Bad request: Bearer hunter2
      credential   | app:hunter2 | /v1/oauth/tokens | 401 | {"error": "x", "error_description": "hunter2?"}
      credential   | app:secret  | /v1/oauth/tokens | 200 | access_token=hunter2
      credential   | app:secret  | /v1/oauth/tokens | 200 | {"access_token": ["hunter2"]}
      credential   | app:secret  | /v1/oauth/tokens | 200 | {"access_token": "hunter2", "token_type": "mac"}
      credential   | app:secret  | /v1/oauth/tokens | 200 | ''
      """)
  void keepsSecretsOutOfFailures(String key, String value, String path, int status, String body) {
    server.on(path, exchange -> exchange.reply(status, body));
    assertThatThrownBy(() -> server.client(key, value).loadFunction(vat))
        .isInstanceOf(FunctionCatalogException.class)
        .hasMessageContaining(path)
        .satisfies(e -> assertThat(getStackTraceAsString(e)).doesNotContain("hunter2"));
  }

  @Test
  void keepsAFetchedTokenOutOfFailures() {
    server.on(LOAD, exchange -> exchange.error(403, "Denied", "Not for token-1"));
    assertThatThrownBy(() -> server.client("credential", "app:secret").loadFunction(vat))
        .hasMessageEndingWith("Denied: Not for ***");
  }

  private void configure(Map<String, String> overrides) {
    server.on(
        CatalogServer.CONFIG,
        exchange ->
            exchange.json(Map.of("overrides", overrides, "endpoints", CatalogServer.ENDPOINTS)));
  }

  private static CatalogUser ann(String key, String secret) {
    return new CatalogUser("ann", Map.of(key, secret), Map.of());
  }

  private void issue(Exchange exchange, int seconds) throws IOException {
    exchange.json(
        Map.of(
            "access_token",
            "token-" + issued.incrementAndGet(),
            "token_type",
            "Bearer",
            "expires_in",
            seconds));
  }

  private void turnDown(String token, int status) {
    server.on(
        LOAD,
        exchange -> {
          if (exchange.header("Authorization").endsWith(token)) {
            exchange.reply(status, "");
          } else {
            server.serve(exchange);
          }
        });
  }

  private List<String> identities() {
    return server.requests(LOAD).stream().map(load -> load.header("Authorization")).toList();
  }
}
