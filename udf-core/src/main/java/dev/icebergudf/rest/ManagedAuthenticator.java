package dev.icebergudf.rest;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.NotAuthenticatedException;
import dev.icebergudf.rest.http.IcebergObject;
import dev.icebergudf.rest.http.Request;
import dev.icebergudf.rest.http.RestOperation;
import dev.icebergudf.rest.http.RestSettings;
import dev.icebergudf.rest.http.Transport;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Authenticates through one of Iceberg's AuthManagers. Its session is opened at first use, and
 * again after a failure. It may block on a server of its own, so it runs under the deadline.
 */
final class ManagedAuthenticator implements Authenticator {
  private static final Pattern SECRET_KEY =
      Pattern.compile("secret|token$|password|credential$|json$|key$", Pattern.CASE_INSENSITIVE);

  private final AuthManagerAdapter manager;
  private final Optional<Authenticator> signed;
  private final RestSettings settings;
  private final Transport transport;
  private final Supplier<IcebergObject> session;

  /**
   * With {@code signed}, that authenticator says who the user is, and the manager only signs.
   *
   * @param configured whether the server's config is merged into the settings
   */
  ManagedAuthenticator(
      AuthManagerAdapter manager,
      Optional<Authenticator> signed,
      RestSettings settings,
      Transport transport,
      boolean configured) {
    this.manager = manager;
    this.signed = signed;
    this.settings = settings;
    this.transport = transport;
    this.session = Suppliers.memoize(() -> manager.openSession(settings, configured));
  }

  @Override
  public Request authenticate(
      RestOperation operation, Optional<CatalogUser> user, Request request) {
    settings.properties().entrySet().stream()
        .filter(property -> SECRET_KEY.matcher(property.getKey()).find())
        .forEach(property -> operation.sends(property.getValue()));
    user.ifPresent(each -> each.credentials().values().forEach(operation::sends));
    user.ifPresent(Jwts::checkNoneBroughtBy);
    Request identified =
        signed.map(first -> first.authenticate(operation, user, request)).orElse(request);
    try {
      return transport
          .workers()
          .call(
              operation,
              manager + ", for " + request + ",",
              () -> manager.authenticate(sessionOf(user), settings.uri(), identified));
    } catch (ExecutionException e) {
      throw failure(operation, e);
    }
  }

  @Override
  public boolean reject(Optional<CatalogUser> user, Request sent) {
    return signed.isPresent() && signed.get().reject(user, sent);
  }

  @Override
  public Authenticator configured(RestSettings merged) {
    return new ManagedAuthenticator(
        manager, signed.map(first -> first.configured(merged)), merged, transport, true);
  }

  @Override
  public void close() {
    manager.close();
    signed.ifPresent(Authenticator::close);
  }

  private IcebergObject sessionOf(Optional<CatalogUser> user) {
    return user.isPresent() && signed.isEmpty()
        ? manager.forUser(session.get(), user.get())
        : session.get();
  }

  /** The cause is not attached: it may quote a secret. */
  private FunctionCatalogException failure(RestOperation operation, ExecutionException e) {
    String reason = manager + " failed: " + operation.quote(e);
    boolean outage =
        Throwables.getCausalChain(e).stream()
            .anyMatch(
                cause ->
                    cause instanceof SocketException
                        || cause instanceof InterruptedIOException
                        || cause instanceof UnknownHostException);
    return outage
        ? new CatalogUnavailableException("The catalog is unavailable: " + reason, null)
        : new NotAuthenticatedException("Not authenticated: " + reason);
  }
}
