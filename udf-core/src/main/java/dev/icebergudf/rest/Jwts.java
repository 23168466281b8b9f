package dev.icebergudf.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.icebergudf.catalog.CatalogUser;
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
  private Jwts() {}

  /** What Trino's Iceberg connector sends for a user: the catalog trusts the actor's word. */
  static String unsigned(CatalogUser user) {
    ObjectNode claims = JsonNodeFactory.instance.objectNode();
    user.claims().forEach(claims::put);
    claims.put("sub", user.name()).put("iat", Instant.now().getEpochSecond());
    return base64("{\"alg\":\"none\"}") + "." + base64(claims.toString()) + ".";
  }

  /** When a token expires, if it is a JWT that says so. */
  static Optional<Instant> expiry(String token) {
    List<String> parts = Splitter.on('.').splitToList(token);
    if (parts.size() != 3) {
      return Optional.empty();
    }
    try {
      JsonNode exp =
          JsonUtil.mapper().readTree(Base64.getUrlDecoder().decode(parts.get(1))).path("exp");
      return exp.isNumber() ? Optional.of(Instant.ofEpochSecond(exp.asLong())) : Optional.empty();
    } catch (IOException | IllegalArgumentException | DateTimeException e) {
      return Optional.empty();
    }
  }

  private static String base64(String json) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(json.getBytes(StandardCharsets.UTF_8));
  }
}
