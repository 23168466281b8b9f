package dev.icebergudf.rest;

import static org.apache.iceberg.rest.auth.OAuth2Properties.ACCESS_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.CREDENTIAL;
import static org.apache.iceberg.rest.auth.OAuth2Properties.ID_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.JWT_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.OAUTH2_SERVER_URI;
import static org.apache.iceberg.rest.auth.OAuth2Properties.SAML1_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.SAML2_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.SCOPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.TOKEN;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.NotAuthenticatedException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.auth.OAuth2Util;
import org.apache.iceberg.rest.responses.OAuthTokenResponse;

/**
 * Bearer tokens: given, fetched with client credentials, or exchanged for a user. Iceberg's
 * OAuth2Manager is not used, since it stops refreshing after one outage, cannot drop a token that
 * was turned down, and keys sessions by an ID alone. Here a token is fetched when an operation
 * needs one.
 */
final class OAuthAuthenticator implements Authenticator {
  /** The tokens that a user may bring to be exchanged, in Iceberg's order of preference. */
  private static final List<String> SUBJECT_TOKEN_TYPES =
      List.of(ID_TOKEN_TYPE, ACCESS_TOKEN_TYPE, JWT_TOKEN_TYPE, SAML2_TOKEN_TYPE, SAML1_TOKEN_TYPE);

  private static final int DEFAULT_LIFETIME_SECONDS = 3600;
  private static final int MAX_USERS = 10_000;

  /** Where and how tokens are asked for. {@code own} holds the catalog's token or credential. */
  record Settings(
      String server,
      Map<String, String> own,
      Map<String, String> parameters,
      Map<String, String> headers) {
    static Settings from(RestSettings settings) {
      String server =
          settings.optional(OAUTH2_SERVER_URI).map(String::strip).orElse(ResourcePaths.tokens());
      return new Settings(
          RestSettings.httpUri(OAUTH2_SERVER_URI, RESTUtil.resolveEndpoint(settings.uri(), server)),
          settings
              .optional(CREDENTIAL)
              .map(credential -> Map.of(CREDENTIAL, credential))
              .or(
                  () ->
                      settings
                          .optional(TOKEN)
                          .map(token -> Map.of(TOKEN, RestSettings.headerValue(TOKEN, token))))
              .orElse(Map.of()),
          OAuth2Util.buildOptionalParam(settings.properties()),
          settings.headers());
    }

    @Override
    public String toString() {
      return server;
    }
  }

  private record Token(String value, long renewAtNanos) {}

  private final Settings settings;
  private final Transport transport;
  private final Cache<Optional<CatalogUser>, Token> tokens =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_USERS)
          .expireAfterAccess(Duration.ofHours(1))
          .build();

  OAuthAuthenticator(Settings settings, Transport transport) {
    this.settings = settings;
    this.transport = transport;
  }

  /** Whether another authenticator would ask for the same tokens, so that these can be kept. */
  boolean sameAs(Authenticator other) {
    return other instanceof OAuthAuthenticator oauth && oauth.settings.equals(settings);
  }

  @Override
  public Map<String, String> headers(RestOperation operation, Optional<CatalogUser> user) {
    return OAuth2Util.authHeaders(token(operation, user).orElse(null));
  }

  @Override
  public boolean reject(Optional<CatalogUser> user, Map<String, String> headers) {
    // Another caller may have replaced the token already, and that one is kept.
    Token token = tokens.getIfPresent(user);
    if (token != null && OAuth2Util.authHeaders(token.value()).equals(headers)) {
      tokens.asMap().remove(user, token);
    }
    return fetchesTokens(user);
  }

  private Map<String, String> secrets(Optional<CatalogUser> user) {
    return user.map(CatalogUser::credentials).orElse(settings.own());
  }

  private boolean fetchesTokens(Optional<CatalogUser> user) {
    Map<String, String> secrets = secrets(user);
    return !secrets.containsKey(TOKEN) && (user.isPresent() || secrets.containsKey(CREDENTIAL));
  }

  private Optional<String> token(RestOperation operation, Optional<CatalogUser> user) {
    secrets(user).values().forEach(operation::sends);
    if (!fetchesTokens(user)) {
      try {
        return Optional.ofNullable(secrets(user).get(TOKEN))
            .map(token -> RestSettings.headerValue(TOKEN, token));
      } catch (IllegalArgumentException e) {
        throw new NotAuthenticatedException("Not authenticated: " + e.getMessage());
      }
    }
    Token held = tokens.getIfPresent(user);
    if (held != null && System.nanoTime() - held.renewAtNanos() >= 0) {
      tokens.asMap().remove(user, held);
    }
    return Optional.of(SharedLoad.get(tokens, user, () -> fetch(operation, user)).value());
  }

  private Token fetch(RestOperation operation, Optional<CatalogUser> user) {
    String credential = secrets(user).get(CREDENTIAL);
    try {
      return credential != null
          ? withClientCredentials(operation, credential)
          : byExchange(operation, user.orElseThrow());
    } catch (HttpStatusException e) {
      throw e.isOutage()
          ? e.toFailure()
          : new NotAuthenticatedException("Not authenticated: no token, as " + e.getMessage());
    }
  }

  private Token withClientCredentials(RestOperation operation, String credential) {
    return read(
        () ->
            OAuth2Util.fetchToken(
                transport.client(operation),
                settings.headers(),
                credential,
                settings.parameters().get(SCOPE),
                settings.server(),
                settings.parameters()));
  }

  private Token byExchange(RestOperation operation, CatalogUser user) {
    Optional<String> actor = token(operation, Optional.empty());
    try {
      return exchange(operation, user, actor);
    } catch (HttpStatusException e) {
      // OAuth turns down an actor token with a 400 as well as with a 401.
      if (e.isOutage() || !reject(Optional.empty(), OAuth2Util.authHeaders(actor.orElse(null)))) {
        throw e;
      }
      return exchange(operation, user, token(operation, Optional.empty()));
    }
  }

  private Token exchange(RestOperation operation, CatalogUser user, Optional<String> actor) {
    String type =
        SUBJECT_TOKEN_TYPES.stream()
            .filter(user.credentials()::containsKey)
            .findFirst()
            .orElse(JWT_TOKEN_TYPE);
    String subject = user.credentials().getOrDefault(type, unsignedJwt(user));
    actor.ifPresent(operation::sends);
    return read(
        () ->
            OAuth2Util.exchangeToken(
                transport.client(operation),
                RESTUtil.merge(OAuth2Util.authHeaders(actor.orElse(null)), settings.headers()),
                subject,
                type,
                actor.orElse(null),
                ACCESS_TOKEN_TYPE,
                settings.parameters().get(SCOPE),
                settings.server(),
                settings.parameters()));
  }

  private Token read(Supplier<OAuthTokenResponse> request) {
    long start = System.nanoTime();
    try {
      OAuthTokenResponse response = request.get();
      int seconds =
          Objects.requireNonNullElse(response.expiresInSeconds(), DEFAULT_LIFETIME_SECONDS);
      long renewAt = start + Duration.ofSeconds(seconds).toNanos() / 10 * 9;
      return new Token(RestSettings.headerValue(TOKEN, response.token()), renewAt);
    } catch (RESTException | IllegalArgumentException e) {
      // The cause is not attached: it quotes the answer, which may hold a token.
      throw new FunctionCatalogException(
          "The token server at " + settings.server() + " did not answer with a bearer token");
    }
  }

  /** What Trino's Iceberg connector sends for a user: the catalog trusts the actor's word. */
  private static String unsignedJwt(CatalogUser user) {
    ObjectNode claims = JsonNodeFactory.instance.objectNode();
    user.claims().forEach(claims::put);
    claims.put("sub", user.name()).put("iat", Instant.now().getEpochSecond());
    return base64("{\"alg\":\"none\"}") + "." + base64(claims.toString()) + ".";
  }

  private static String base64(String json) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(json.getBytes(StandardCharsets.UTF_8));
  }
}
