package dev.icebergudf.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.rest.http.IcebergObject;
import dev.icebergudf.rest.http.Request;
import dev.icebergudf.rest.http.RestSettings;
import java.net.URI;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hc.core5.net.URIBuilder;
import org.apache.iceberg.rest.auth.AuthProperties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One of Iceberg's AuthManagers, from the engine's libraries, driven as Iceberg's catalog does. */
final class AuthManagerAdapter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AuthManagerAdapter.class);
  private static final String NAME = "iceberg-udf";

  private final String type;
  private final IcebergObject manager;

  /** The latest comes first. */
  private final Deque<IcebergObject> opened = new ConcurrentLinkedDeque<>();

  /** Takes the value of {@code rest.auth.type}, and the class that it stands for. */
  AuthManagerAdapter(String type, String className, ClassLoader libraries) {
    this.type = AuthProperties.AUTH_TYPE + "=" + type;
    this.manager =
        IcebergObject.create(
            this.type,
            className,
            "rest.auth.AuthManager",
            libraries,
            AuthManagerAdapter::construct);
    opened.push(manager);
  }

  /** A manager that wraps another gets one that does nothing, since ours has run before it. */
  private static IcebergObject construct(IcebergObject type) {
    return type.hasConstructor(1)
        ? type.construct(NAME)
        : type.construct(NAME, type.icebergClass("rest.auth.NoopAuthManager").construct(NAME));
  }

  /** Opens the session for the config route, or with {@code configured} the one for the rest. */
  IcebergObject openSession(RestSettings settings, boolean configured) {
    Map<String, String> properties = new HashMap<>(settings.properties());
    String timeout = Long.toString(settings.requestTimeout().toMillis());
    properties.putIfAbsent("rest.client.connection-timeout-ms", timeout);
    properties.putIfAbsent("rest.client.socket-timeout-ms", timeout);
    IcebergObject client =
        manager
            .icebergClass("rest.HTTPClient")
            .call("builder", properties)
            .call("uri", settings.uri())
            .call("withHeaders", settings.headers())
            .call(
                "withAuthSession", manager.icebergClass("rest.auth.AuthSession").constant("EMPTY"))
            .call("build");
    try {
      IcebergObject session =
          manager.call(
              configured ? "catalogSession" : "initSession", client, settings.properties());
      opened.push(client);
      opened.push(session);
      return session;
    } catch (RuntimeException e) {
      close(client);
      throw e;
    }
  }

  /** Managers keep users' sessions by an ID, so equal users, and only they, share one. */
  IcebergObject forUser(IcebergObject session, CatalogUser user) {
    Hasher id = Hashing.sha256().newHasher();
    add(id, user.name());
    for (Map<String, String> part : List.of(user.credentials(), user.claims())) {
      id.putInt(part.size());
      new TreeMap<>(part).forEach((key, value) -> add(add(id, key), value));
    }
    IcebergObject context =
        manager
            .icebergClass("catalog.SessionCatalog$SessionContext")
            .construct(id.hash().toString(), user.name(), user.credentials(), user.claims());
    return manager.call("contextualSession", context, session);
  }

  /** Passes a request below {@code baseUri} through a session. */
  Request authenticate(IcebergObject session, String baseUri, Request request) {
    Map<String, String> query = new LinkedHashMap<>();
    new URIBuilder(request.uri())
        .getQueryParams()
        .forEach(pair -> query.put(pair.getName(), Objects.toString(pair.getValue(), "")));
    String url = request.origin() + request.uri().getRawPath();
    // Iceberg would drop the last slash of a relative path.
    boolean relative = url.startsWith(baseUri + "/v1/") && !url.endsWith("/");
    IcebergObject signed =
        session.call(
            "authenticate",
            manager
                .icebergClass("rest.ImmutableHTTPRequest")
                .call("builder")
                .call("baseUri", URI.create(baseUri))
                .call(
                    "method",
                    manager.icebergClass("rest.HTTPRequest$HTTPMethod").constant(request.method()))
                .call("path", relative ? url.substring(baseUri.length() + 1) : url)
                .call("queryParameters", query)
                .call(
                    "headers",
                    manager.icebergClass("rest.HTTPHeaders").call("of", request.headers()))
                .call("build"));
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (IcebergObject header : signed.call("headers").call("entries").elements()) {
      String name = header.get("name", String.class);
      String value = RestSettings.headerValue("header " + name, header.get("value", String.class));
      headers.merge(name, value, (first, second) -> first + "," + second);
    }
    return new Request(signed.get("requestUri", URI.class), headers, Optional.empty());
  }

  @Override
  public void close() {
    for (IcebergObject each = opened.poll(); each != null; each = opened.poll()) {
      close(each);
    }
  }

  private void close(IcebergObject closeable) {
    try {
      closeable.call("close");
    } catch (RuntimeException e) {
      LOG.warn("Could not close a part of {}", type, e);
    }
  }

  private static Hasher add(Hasher hasher, String text) {
    return hasher.putInt(text.length()).putString(text, UTF_8);
  }

  @Override
  public String toString() {
    return type;
  }
}
