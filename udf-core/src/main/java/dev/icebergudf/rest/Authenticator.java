package dev.icebergudf.rest;

import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.rest.http.IcebergObject;
import dev.icebergudf.rest.http.Request;
import dev.icebergudf.rest.http.RestOperation;
import dev.icebergudf.rest.http.RestSettings;
import dev.icebergudf.rest.http.Transport;
import java.util.Locale;
import java.util.Optional;
import org.apache.iceberg.rest.auth.AuthProperties;
import org.apache.iceberg.rest.auth.OAuth2Properties;
import org.apache.iceberg.rest.auth.OAuth2Util;

/** Makes a request say who is calling. An empty user is the catalog's own identity. */
sealed interface Authenticator extends AutoCloseable
    permits Authenticator.Fixed, OAuthAuthenticator, ManagedAuthenticator {
  Request authenticate(RestOperation operation, Optional<CatalogUser> user, Request request);

  /** Drops credentials that the server has turned down, and says whether new ones can be had. */
  boolean reject(Optional<CatalogUser> user, Request sent);

  /** The authenticator to use once the server's config is merged in. Its type stays the same. */
  Authenticator configured(RestSettings merged);

  @Override
  default void close() {}

  /** Picks the type as Iceberg does. Any but the first three is one of Iceberg's AuthManagers. */
  static Authenticator create(RestSettings settings, Transport transport, ClassLoader libraries) {
    return create(type(settings), settings, transport, libraries);
  }

  private static Authenticator create(
      String type, RestSettings settings, Transport transport, ClassLoader libraries) {
    return switch (type.toLowerCase(Locale.ROOT)) {
      case AuthProperties.AUTH_TYPE_NONE -> new Fixed(Optional.empty());
      case AuthProperties.AUTH_TYPE_BASIC -> Fixed.basic(settings);
      case AuthProperties.AUTH_TYPE_OAUTH2 -> new OAuthAuthenticator(settings, transport);
      case AuthProperties.AUTH_TYPE_SIGV4 -> {
        Authenticator signed = create(typeUnderSigV4(settings), settings, transport, libraries);
        String name = IcebergObject.className("aws.RESTSigV4AuthManager");
        AuthManagerAdapter signer = new AuthManagerAdapter(type, name, libraries);
        yield new ManagedAuthenticator(signer, Optional.of(signed), settings, transport, false);
      }
      default -> {
        String name =
            type.equalsIgnoreCase(AuthProperties.AUTH_TYPE_GOOGLE)
                ? IcebergObject.className("gcp.auth.GoogleAuthManager")
                : type;
        AuthManagerAdapter manager = new AuthManagerAdapter(type, name, libraries);
        yield new ManagedAuthenticator(manager, Optional.empty(), settings, transport, false);
      }
    };
  }

  private static String type(RestSettings settings) {
    if (settings.flag("rest.sigv4-enabled", false)) {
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

  private static String typeUnderSigV4(RestSettings settings) {
    String key = AuthProperties.SIGV4_DELEGATE_AUTH_TYPE;
    String type =
        settings.optional(key).orElse(AuthProperties.SIGV4_DELEGATE_AUTH_TYPE_DEFAULT).strip();
    if (type.equalsIgnoreCase(AuthProperties.AUTH_TYPE_SIGV4)) {
      throw new IllegalArgumentException("Invalid " + key + ": a request is signed only once");
    }
    return type;
  }

  /** No authentication, or basic authentication: the same for every user, as in Iceberg. */
  final class Fixed implements Authenticator {
    private final Optional<String> userAndPassword;

    private Fixed(Optional<String> userAndPassword) {
      this.userAndPassword = userAndPassword;
    }

    private static Fixed basic(RestSettings settings) {
      return new Fixed(
          Optional.of(
              settings.required(AuthProperties.BASIC_USERNAME)
                  + ":"
                  + settings.required(AuthProperties.BASIC_PASSWORD)));
    }

    @Override
    public Request authenticate(
        RestOperation operation, Optional<CatalogUser> user, Request request) {
      userAndPassword.ifPresent(operation::sends);
      return userAndPassword.map(OAuth2Util::basicAuthHeaders).map(request::with).orElse(request);
    }

    @Override
    public boolean reject(Optional<CatalogUser> user, Request sent) {
      return false;
    }

    @Override
    public Authenticator configured(RestSettings merged) {
      return userAndPassword.isPresent() ? basic(merged) : this;
    }
  }
}
