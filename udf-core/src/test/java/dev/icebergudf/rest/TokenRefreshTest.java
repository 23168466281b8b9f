package dev.icebergudf.rest;

import static dev.icebergudf.testing.CatalogServer.LOAD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.testing.CatalogServer;
import dev.icebergudf.testing.Exchange;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class TokenRefreshTest {
  private static final String TOKENS = "/v1/oauth/tokens";

  @RegisterExtension final CatalogServer server = new CatalogServer();
  private final FunctionIdentifier vat = server.put("fin.vat", "19");

  @Test
  void exchangesATokenThatIsAboutToExpireBeforeItsFirstUse() {
    server.on(TOKENS, exchange -> issue(exchange, "fresh", 3600));
    String token = jwt(Instant.now());
    server.client("token", token).loadFunction(vat);

    assertThat(identities()).containsExactly("Bearer fresh");
    assertThat(server.requests(TOKENS))
        .singleElement()
        .satisfies(
            request -> {
              assertThat(request.header("Authorization")).isEqualTo("Bearer " + token);
              assertThat(request.form())
                  .containsEntry("grant_type", "urn:ietf:params:oauth:grant-type:token-exchange")
                  .containsEntry("subject_token", token);
            });
  }

  @Test
  void keepsExchangingWhileIdleWhateverElseTheConfigChanges() throws InterruptedException {
    BlockingQueue<String> subjects = new LinkedBlockingQueue<>();
    server.on(
        CatalogServer.CONFIG,
        exchange ->
            exchange.json(
                Map.of(
                    "defaults",
                    Map.of("header.X-Via", "1"),
                    "endpoints",
                    CatalogServer.ENDPOINTS)));
    server.on(
        TOKENS,
        exchange -> {
          String subject = exchange.form().get("subject_token");
          issue(exchange, subject + "+", 1);
          subjects.add(subject);
        });
    server.client("token", "t", "token-expires-in-ms", "1500").loadFunction(vat);
    assertThat(List.of(subjects.take(), subjects.take(), subjects.take()))
        .containsExactly("t", "t+", "t++");
  }

  @Test
  void sendsTheTokenAsItIsIfTheExchangeIsRefused() {
    server.on(TOKENS, exchange -> exchange.reply(400, "{\"error\": \"unsupported_grant_type\"}"));
    server.client("token", "t-1234", "token-expires-in-ms", "0").loadFunction(vat);
    assertThat(identities()).containsExactly("Bearer t-1234");
    assertThat(server.requests(TOKENS)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"token-refresh-enabled", "token-exchange-enabled"})
  void canBeTurnedOff(String key) {
    server.client("token", jwt(Instant.now()), key, "false").loadFunction(vat);
    assertThat(server.requests(TOKENS)).isEmpty();
  }

  @Test
  void leavesATokenWithTimeLeftOrNoKnownExpiry() {
    for (String token :
        List.of(jwt(Instant.now().plusSeconds(3600)), jwt(Instant.MAX), "a.b.c", "a..c")) {
      server.client("token", token).loadFunction(vat);
    }
    assertThat(server.requests(TOKENS)).isEmpty();
  }

  private static String jwt(Instant expiry) {
    byte[] claims = ("{\"exp\": " + expiry.getEpochSecond() + "}").getBytes(UTF_8);
    return "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims) + ".x";
  }

  private static void issue(Exchange exchange, String token, int seconds) throws IOException {
    exchange.json(Map.of("access_token", token, "token_type", "bearer", "expires_in", seconds));
  }

  private List<String> identities() {
    return server.requests(LOAD).stream().map(load -> load.header("Authorization")).toList();
  }
}
