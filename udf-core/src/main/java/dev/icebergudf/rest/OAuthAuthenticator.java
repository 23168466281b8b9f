package dev.icebergudf.rest;

import static org.apache.iceberg.rest.auth.OAuth2Properties.ACCESS_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.CREDENTIAL;
import static org.apache.iceberg.rest.auth.OAuth2Properties.ID_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.JWT_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.SAML1_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.SAML2_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.TOKEN;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.NotAuthenticatedException;
import dev.icebergudf.rest.TokenServer.Issued;
import dev.icebergudf.rest.http.HttpStatusException;
import dev.icebergudf.rest.http.Request;
import dev.icebergudf.rest.http.RestOperation;
import dev.icebergudf.rest.http.RestSettings;
import dev.icebergudf.rest.http.SharedLoad;
import dev.icebergudf.rest.http.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.iceberg.rest.auth.OAuth2Util;

/**
 * Bearer tokens: given, fetched with client credentials, or exchanged for a user. Iceberg's
 * OAuth2Manager is not used, since it stops refreshing after one outage, cannot drop a token that
 * was turned down, and keys sessions by an ID alone. Here a token is fetched when it is needed.
 */
final class OAuthAuthenticator implements Authenticator {
  /** The tokens that a user may bring to be exchanged, in Iceberg's order of preference. */
  private static final List<String> SUBJECT_TOKEN_TYPES =
      List.of(ID_TOKEN_TYPE, ACCESS_TOKEN_TYPE, SAML2_TOKEN_TYPE, SAML1_TOKEN_TYPE);

  private static final Duration DEFAULT_LIFETIME = Duration.ofHours(1);
  private static final int MAX_USERS = 10_000;

  private record Token(String value, long renewAtNanos) {}

  private final TokenServer server;

  // The catalog's own identity is one of these at most.
  private final Optional<String> credential;
  private final Optional<GivenToken> given;

  private final Cache<Optional<CatalogUser>, Token> tokens =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_USERS)
          .expireAfterAccess(Duration.ofHours(1))
          .build();

  OAuthAuthenticator(RestSettings settings, Transport transport) {
    this(settings, TokenServer.from(settings, transport), Optional.empty());
  }

  private OAuthAuthenticator(
      RestSettings settings, TokenServer server, Optional<GivenToken> earlier) {
    this.server = server;
    this.credential = settings.optional(CREDENTIAL);
    this.given =
        (credential.isPresent() ? Optional.<String>empty() : settings.optional(TOKEN))
            .map(token -> new GivenToken(token, settings, server))
            .map(next -> earlier.map(last -> last.continuedAs(next)).orElse(next));
  }

  @Override
  public Request authenticate(
      RestOperation operation, Optional<CatalogUser> user, Request request) {
    user.ifPresent(Jwts::checkNoneBroughtBy);
    return request.with(OAuth2Util.authHeaders(token(operation, user).orElse(null)));
  }

  @Override
  public boolean reject(Optional<CatalogUser> user, Request sent) {
    // SigV4 moves the token to a header of another name.
    return reject(user, token -> sent.headers().containsValue("Bearer " + token));
  }

  /** Keeps the tokens that were fetched, if the same ones would be asked for. */
  @Override
  public Authenticator configured(RestSettings merged) {
    OAuthAuthenticator next =
        new OAuthAuthenticator(merged, TokenServer.from(merged, server.transport()), given);
    return next.server.equals(server)
            && next.credential.equals(credential)
            && next.given.equals(given)
        ? this
        : next;
  }

  private boolean reject(Optional<CatalogUser> user, Predicate<String> wasSent) {
    // Another caller may have replaced the token already, and that one is kept.
    Token token = tokens.getIfPresent(user);
    if (token != null && wasSent.test(token.value())) {
      tokens.asMap().remove(user, token);
    }
    return fetchesTokens(user);
  }

  private boolean fetchesTokens(Optional<CatalogUser> user) {
    return user.map(each -> !each.credentials().containsKey(TOKEN)).orElse(credential.isPresent());
  }

  private Optional<String> token(RestOperation operation, Optional<CatalogUser> user) {
    credential.ifPresent(operation::sends);
    user.ifPresent(each -> each.credentials().values().forEach(operation::sends));
    if (!fetchesTokens(user)) {
      return user.map(OAuthAuthenticator::ownToken)
          .or(() -> given.map(token -> token.current(operation)));
    }
    Token held = tokens.getIfPresent(user);
    if (held != null && System.nanoTime() - held.renewAtNanos() >= 0) {
      tokens.asMap().remove(user, held);
    }
    return Optional.of(SharedLoad.get(tokens, user, () -> fetch(operation, user)).value());
  }

  private static String ownToken(CatalogUser user) {
    try {
      return RestSettings.headerValue(TOKEN, user.credentials().getOrDefault(TOKEN, ""));
    } catch (IllegalArgumentException e) {
      throw new NotAuthenticatedException("Not authenticated: " + e.getMessage());
    }
  }

  private Token fetch(RestOperation operation, Optional<CatalogUser> user) {
    long start = System.nanoTime();
    Optional<String> secret =
        user.isPresent() ? user.map(each -> each.credentials().get(CREDENTIAL)) : credential;
    try {
      Issued issued =
          secret.isPresent()
              ? server.withClientCredentials(operation, secret.get())
              : byExchange(operation, user.orElseThrow());
      long lifetime = issued.lifetime().orElse(DEFAULT_LIFETIME).toNanos();
      return new Token(issued.token(), start + lifetime / 10 * 9);
    } catch (HttpStatusException e) {
      throw e.isOutage()
          ? e.toFailure()
          : new NotAuthenticatedException("Not authenticated: no token, as " + e.getMessage());
    }
  }

  private Issued byExchange(RestOperation operation, CatalogUser user) {
    String type =
        SUBJECT_TOKEN_TYPES.stream()
            .filter(user.credentials()::containsKey)
            .findFirst()
            .orElse(JWT_TOKEN_TYPE);
    String subject = user.credentials().getOrDefault(type, Jwts.unsigned(user));
    Optional<String> actor = token(operation, Optional.empty());
    try {
      return server.exchange(operation, subject, type, actor);
    } catch (HttpStatusException e) {
      // OAuth turns down an actor token with a 400 as well as with a 401.
      if (e.isOutage() || !reject(Optional.empty(), token -> actor.equals(Optional.of(token)))) {
        throw e;
      }
      return server.exchange(operation, subject, type, token(operation, Optional.empty()));
    }
  }
}
