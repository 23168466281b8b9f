package dev.icebergudf.rest;

import static org.apache.iceberg.rest.auth.OAuth2Properties.ACCESS_TOKEN_TYPE;
import static org.apache.iceberg.rest.auth.OAuth2Properties.OAUTH2_SERVER_URI;
import static org.apache.iceberg.rest.auth.OAuth2Properties.TOKEN;

import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.rest.http.HttpStatusException;
import dev.icebergudf.rest.http.Request;
import dev.icebergudf.rest.http.RestOperation;
import dev.icebergudf.rest.http.RestSettings;
import dev.icebergudf.rest.http.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.auth.OAuth2Util;
import org.apache.iceberg.rest.responses.OAuthTokenResponse;
import org.apache.iceberg.util.JsonUtil;

/**
 * An OAuth server, asked as Iceberg asks it. A refusal is an {@link HttpStatusException}.
 *
 * @param parameters the scope and whatever else goes in every form
 */
record TokenServer(
    String url, Map<String, String> parameters, Map<String, String> headers, Transport transport) {

  /** A bearer token, with its lifetime if the server gave one. */
  record Issued(String token, Optional<Duration> lifetime) {
    @Override
    public String toString() {
      return "a token";
    }
  }

  static TokenServer from(RestSettings settings, Transport transport) {
    String server =
        settings.optional(OAUTH2_SERVER_URI).map(String::strip).orElse(ResourcePaths.tokens());
    return new TokenServer(
        RestSettings.httpUri(OAUTH2_SERVER_URI, RESTUtil.resolveEndpoint(settings.uri(), server)),
        OAuth2Util.buildOptionalParam(settings.properties()),
        settings.headers(),
        transport);
  }

  /** Takes {@code id:secret}, or a secret alone. */
  Issued withClientCredentials(RestOperation operation, String credential) {
    Map<String, String> form = form("client_credentials");
    int colon = credential.indexOf(':');
    if (colon >= 0) {
      form.put("client_id", credential.substring(0, colon).strip());
    }
    form.put("client_secret", credential.substring(colon + 1).strip());
    return ask(operation, form, Optional.empty());
  }

  /** A token for a subject, on the word of an actor. */
  Issued exchange(RestOperation operation, String subject, String type, Optional<String> actor) {
    Map<String, String> form = exchangeForm(subject, type);
    actor.ifPresent(
        token -> form.putAll(Map.of("actor_token", token, "actor_token_type", ACCESS_TOKEN_TYPE)));
    return ask(operation, form, actor);
  }

  /** A token that outlasts the one that is given. */
  Issued refresh(RestOperation operation, String token) {
    return ask(operation, exchangeForm(token, ACCESS_TOKEN_TYPE), Optional.of(token));
  }

  private Map<String, String> exchangeForm(String subject, String type) {
    Map<String, String> form = form("urn:ietf:params:oauth:grant-type:token-exchange");
    form.put("subject_token", subject);
    form.put("subject_token_type", type);
    return form;
  }

  private Map<String, String> form(String grantType) {
    Map<String, String> form = new HashMap<>(parameters);
    form.put("grant_type", grantType);
    return form;
  }

  private Issued ask(RestOperation operation, Map<String, String> form, Optional<String> bearer) {
    bearer.ifPresent(operation::sends);
    headers.values().forEach(operation::sends);
    Request request =
        Request.post(
            url, form, RESTUtil.merge(OAuth2Util.authHeaders(bearer.orElse(null)), headers));
    byte[] body = transport.send(operation, request, UnaryOperator.identity());
    try {
      OAuthTokenResponse response =
          OAuth2Util.tokenResponseFromJson(JsonUtil.mapper().readTree(body));
      response.validate();
      return new Issued(
          RestSettings.headerValue(TOKEN, response.token()),
          Optional.ofNullable(response.expiresInSeconds()).map(Duration::ofSeconds));
    } catch (IOException | IllegalArgumentException e) {
      // The cause is not attached: it quotes the answer, which may hold a token.
      throw new FunctionCatalogException(
          "The token server at " + url + " did not answer with a bearer token");
    }
  }

  /** The address alone, since the headers may be secret. */
  @Override
  public String toString() {
    return url;
  }
}
