package dev.icebergudf.rest;

import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.rest.http.HttpStatusException;
import dev.icebergudf.rest.http.Request;
import dev.icebergudf.rest.http.RestOperation;
import dev.icebergudf.rest.http.RestSettings;
import dev.icebergudf.rest.http.Transport;
import java.util.Map;
import java.util.Optional;

/** Sends authenticated requests under one set of settings. */
record Session(RestSettings settings, Authenticator authenticator, Transport transport) {
  /** The session under the settings that the server's config was merged into. */
  Session configured(RestSettings merged) {
    return new Session(merged, authenticator.configured(merged), transport);
  }

  /**
   * The body of a 200, else an {@link HttpStatusException}. A token that is turned down is
   * replaced, once.
   */
  byte[] get(
      RestOperation operation, Optional<CatalogUser> user, String url, Map<String, String> query) {
    settings.headers().values().forEach(operation::sends);
    Request request = Request.get(url, query, settings.headers());
    try {
      return send(operation, user, request);
    } catch (HttpStatusException e) {
      if (!e.asksForNewToken() || !authenticator.reject(user, e.request())) {
        throw e;
      }
      return send(operation, user, request);
    }
  }

  private byte[] send(RestOperation operation, Optional<CatalogUser> user, Request request) {
    return transport.send(operation, request, plain -> authenticate(operation, user, plain));
  }

  /** Whatever authentication adds is taken for a secret, but for the host that SigV4 restates. */
  private Request authenticate(RestOperation operation, Optional<CatalogUser> user, Request plain) {
    Request request = authenticator.authenticate(operation, user, plain);
    request
        .headers()
        .forEach(
            (name, value) -> {
              if (!value.equals(plain.headers().get(name)) && !name.equalsIgnoreCase("Host")) {
                operation.sends(value);
              }
            });
    return request;
  }
}
