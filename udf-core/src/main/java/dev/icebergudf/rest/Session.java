package dev.icebergudf.rest;

import dev.icebergudf.catalog.CatalogUser;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Sends authenticated requests under one set of settings. */
record Session(RestSettings settings, Authenticator authenticator, Transport transport) {
  Session(RestSettings settings, Transport transport) {
    this(settings, Authenticator.create(settings, transport), transport);
  }

  /** A session under other settings, which keeps this one's tokens where they still apply. */
  Session with(RestSettings other) {
    Session session = new Session(other, transport);
    return authenticator instanceof OAuthAuthenticator oauth && oauth.sameAs(session.authenticator)
        ? new Session(other, authenticator, transport)
        : session;
  }

  /**
   * The body of a 200, else an {@link HttpStatusException}. A token that is turned down is
   * replaced, once.
   */
  byte[] get(
      RestOperation operation, Optional<CatalogUser> user, String url, Map<String, String> query) {
    settings.headers().values().forEach(operation::sends);
    Map<String, String> identity = authenticator.headers(operation, user);
    try {
      return send(operation, url, query, identity);
    } catch (HttpStatusException e) {
      if (!e.asksForNewToken() || !authenticator.reject(user, identity)) {
        throw e;
      }
      return send(operation, url, query, authenticator.headers(operation, user));
    }
  }

  private byte[] send(
      RestOperation operation,
      String url,
      Map<String, String> query,
      Map<String, String> identity) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(settings.headers());
    headers.putAll(identity); // Last, so that no custom header stands in for a user's token.
    identity.values().forEach(operation::sends);
    return transport.get(operation, url, query, headers);
  }
}
