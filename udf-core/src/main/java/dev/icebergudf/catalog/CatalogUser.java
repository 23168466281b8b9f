package dev.icebergudf.catalog;

import java.util.Map;

/**
 * An engine's user, on whose behalf a catalog is read. Tokens and cached functions are shared only
 * between equal values, so put nothing here that changes with each query.
 *
 * @param name the user's name
 * @param credentials the user's own secrets under Iceberg's keys: {@code token}, {@code
 *     credential}, or a token type such as {@code urn:ietf:params:oauth:token-type:id_token}. With
 *     none of these, an unsigned JWT that names the user is exchanged for a token.
 * @param claims further claims of that JWT, beside {@code sub} and {@code iat}
 */
public record CatalogUser(
    String name, Map<String, String> credentials, Map<String, String> claims) {
  public CatalogUser {
    credentials = Map.copyOf(credentials);
    claims = Map.copyOf(claims);
  }

  /** The name alone, without secrets. */
  @Override
  public String toString() {
    return name;
  }
}
