package dev.icebergudf.rest;

import static org.apache.iceberg.rest.auth.OAuth2Properties.JWT_TOKEN_TYPE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.NotAuthenticatedException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.util.JsonUtil;

/** The little that the client does with JSON Web Tokens. It checks no signature. */
final class Jwts {
  private static final String TOKEN_TYPE_PREFIX = "urn:ietf:params:oauth:token-type:";

  private Jwts() {}

  /** What Trino's Iceberg connector sends for a user: the catalog trusts the actor's word. */
  static String unsigned(CatalogUser user) {
    ObjectNode claims = JsonNodeFactory.instance.objectNode();
    user.claims().forEach(claims::put);
    claims.put("sub", user.name()).put("iat", Instant.now().getEpochSecond());
    return base64("{\"alg\":\"none\"}") + "." + base64(claims.toString()) + ".";
  }

  /**
   * Refuses a user who brings a JWT of the kind that the catalog takes on the actor's word, since
   * it could name anyone. That is one of the type that {@link #unsigned} is sent as, or any that
   * has no signature.
   */
  static void checkNoneBroughtBy(CatalogUser user) {
    user.credentials()
        .forEach(
            (key, value) -> {
              if (key.equals(JWT_TOKEN_TYPE)
                  || (key.startsWith(TOKEN_TYPE_PREFIX) && isUnsigned(value))) {
                throw new NotAuthenticatedException(
                    "Not authenticated: the credential %s could name any user, so it is not exchanged; leave it out, or bring a signed ID token or an access token"
                        .formatted(key));
              }
            });
  }

  private static boolean isUnsigned(String token) {
    return part(token, 0)
        .filter(header -> header.path("alg").asText().equalsIgnoreCase("none"))
        .isPresent();
  }

  /** When a token expires, if it is a JWT that says so. */
  static Optional<Instant> expiry(String token) {
    try {
      return part(token, 1)
          .map(claims -> claims.path("exp"))
          .filter(JsonNode::isNumber)
          .map(exp -> Instant.ofEpochSecond(exp.asLong()));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** The header or the claims of a token, if it is a JWT. */
  private static Optional<JsonNode> part(String token, int index) {
    List<String> parts = Splitter.on('.').trimResults().splitToList(token);
    if (parts.size() != 3) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          JsonUtil.mapper().readTree(Base64.getUrlDecoder().decode(parts.get(index))));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static String base64(String json) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(json.getBytes(StandardCharsets.UTF_8));
  }
}
