package dev.icebergudf.rest;

import dev.icebergudf.catalog.CatalogUser;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.rest.auth.AuthProperties;
import org.apache.iceberg.rest.auth.OAuth2Properties;
import org.apache.iceberg.rest.auth.OAuth2Util;

/** Gives the header that says who is calling. An empty user is the catalog's own identity. */
sealed interface Authenticator permits Authenticator.Fixed, OAuthAuthenticator {
  Map<String, String> headers(RestOperation operation, Optional<CatalogUser> user);

  /** Drops headers that the server has turned down, and says whether new ones can be had. */
  boolean reject(Optional<CatalogUser> user, Map<String, String> headers);

  /** Picks the type as Iceberg does, and refuses by name those that are not supported. */
  static Authenticator create(RestSettings settings, Transport transport) {
    String type = type(settings);
    return switch (type.toLowerCase(Locale.ROOT)) {
      case AuthProperties.AUTH_TYPE_NONE -> new Fixed(Optional.empty());
      case AuthProperties.AUTH_TYPE_BASIC ->
          new Fixed(
              Optional.of(
                  settings.required(AuthProperties.BASIC_USERNAME)
                      + ":"
                      + settings.required(AuthProperties.BASIC_PASSWORD)));
      case AuthProperties.AUTH_TYPE_OAUTH2 ->
          new OAuthAuthenticator(OAuthAuthenticator.Settings.from(settings), transport);
      default ->
          throw new IllegalArgumentException(
              "Unsupported %s '%s': use none, basic or oauth2"
                  .formatted(AuthProperties.AUTH_TYPE, type));
    };
  }

  private static String type(RestSettings settings) {
    if (settings.optional("rest.sigv4-enabled").map(Boolean::parseBoolean).orElse(false)) {
      return AuthProperties.AUTH_TYPE_SIGV4;
    }
    boolean hasSecret =
        settings.optional(OAuth2Properties.TOKEN).isPresent()
            || settings.optional(OAuth2Properties.CREDENTIAL).isPresent();
    return settings
        .optional(AuthProperties.AUTH_TYPE)
        .map(String::strip)
        .orElse(hasSecret ? AuthProperties.AUTH_TYPE_OAUTH2 : AuthProperties.AUTH_TYPE_NONE);
  }

  /** No authentication, or basic authentication: the same for every user, as in Iceberg. */
  final class Fixed implements Authenticator {
    private final Optional<String> userAndPassword;

    private Fixed(Optional<String> userAndPassword) {
      this.userAndPassword = userAndPassword;
    }

    @Override
    public Map<String, String> headers(RestOperation operation, Optional<CatalogUser> user) {
      userAndPassword.ifPresent(operation::sends);
      return userAndPassword.map(OAuth2Util::basicAuthHeaders).orElse(Map.of());
    }

    @Override
    public boolean reject(Optional<CatalogUser> user, Map<String, String> headers) {
      return false;
    }
  }
}
