package dev.icebergudf.rest.http;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import com.google.common.primitives.Longs;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.util.EnvironmentUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Iceberg's catalog properties, checked. A bad one is an {@link IllegalArgumentException} that
 * names its key, and shows its value only where that cannot be a secret.
 */
public final class RestSettings {
  static final String REQUEST_TIMEOUT = "rest.client.request-timeout-ms";

  private static final Logger LOG = LoggerFactory.getLogger(RestSettings.class);
  private static final CharMatcher HEADER_NAME =
      CharMatcher.inRange('!', '~').and(CharMatcher.noneOf("\"(),/:;<=>?@[\\]{}"));
  private static final CharMatcher HEADER_VALUE =
      CharMatcher.inRange(' ', '~').or(CharMatcher.inRange('\u00a0', '\u00ff'));

  private final Map<String, String> properties;
  private final String uri;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Optional<Integer> pageSize;

  public RestSettings(Map<String, String> properties) {
    this.properties = Map.copyOf(properties);
    uri = RESTUtil.stripTrailingSlash(httpUri(CatalogProperties.URI, required("uri")));
    if (uri.contains("?") || uri.contains("#")) {
      throw new IllegalArgumentException("Invalid uri: it may not have a query or a fragment");
    }
    RESTUtil.configHeaders(properties)
        .forEach(
            (name, value) -> {
              if (name.isEmpty() || !HEADER_NAME.matchesAllOf(name)) {
                throw new IllegalArgumentException("Invalid header name '" + name + "'");
              }
              headers.put(name, headerValue("header." + name, value));
            });
    pageSize = number(RESTCatalogProperties.PAGE_SIZE, 1);
  }

  /**
   * The user's own properties, in which {@code env:NAME} stands for a variable. As in Iceberg, one
   * whose variable is not set is left out, and a server's config can read none.
   */
  public static RestSettings local(Map<String, String> properties) {
    Map<String, String> resolved = EnvironmentUtil.resolveAll(properties);
    for (String key : Sets.difference(properties.keySet(), resolved.keySet())) {
      LOG.warn("The property {} is left out, since {} is not set", key, properties.get(key));
    }
    return new RestSettings(resolved);
  }

  public Map<String, String> properties() {
    return properties;
  }

  /** The catalog's address, with no trailing slash. */
  public String uri() {
    return uri;
  }

  /** The custom headers, by name in any letter case. */
  public Map<String, String> headers() {
    return headers;
  }

  public Optional<Integer> pageSize() {
    return pageSize;
  }

  public Duration requestTimeout() {
    return Duration.ofMillis(number(REQUEST_TIMEOUT, 1).orElse(20_000));
  }

  /** A property's value. A blank one counts as absent. */
  public Optional<String> optional(String key) {
    return Optional.ofNullable(properties.get(key)).filter(value -> !value.isBlank());
  }

  public String required(String key) {
    return optional(key)
        .orElseThrow(() -> new IllegalArgumentException("Missing catalog property " + key));
  }

  /** As in Iceberg, any value but {@code true} is false. */
  public boolean flag(String key, boolean fallback) {
    return optional(key).map(value -> Boolean.parseBoolean(value.strip())).orElse(fallback);
  }

  Optional<Integer> number(String key, int min) {
    return number(key, min, Integer.MAX_VALUE).map(Long::intValue);
  }

  public Optional<Long> longNumber(String key) {
    return number(key, 0, Long.MAX_VALUE);
  }

  private Optional<Long> number(String key, long min, long max) {
    return optional(key)
        .map(
            value -> {
              Long number = Longs.tryParse(value.strip());
              if (number == null || number < min || number > max) {
                throw new IllegalArgumentException(
                    "Invalid %s '%s': expected a whole number of at least %d"
                        .formatted(key, value, min));
              }
              return number;
            });
  }

  /** A value that is safe in a header, without the white space that a file leaves around it. */
  public static String headerValue(String what, String value) {
    String stripped = value.strip();
    if (!HEADER_VALUE.matchesAllOf(stripped)) {
      throw new IllegalArgumentException(
          "Invalid " + what + ": it holds a character that an HTTP header cannot carry");
    }
    return stripped;
  }

  public static String httpUri(String key, String value) {
    if (value.matches("(?s)[^?#]*//[^/]*@.*")) {
      throw new IllegalArgumentException("Invalid " + key + ": it may not hold a user or password");
    }
    String expected = "Invalid " + key + ": expected http://host[:port][/path] or https://...";
    URI uri;
    try {
      uri = new URI(value.strip());
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(expected + " (" + e.getReason() + ")");
    }
    String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    if (!Set.of("http", "https").contains(scheme)
        || uri.getRawAuthority() == null
        || uri.getPort() > 65535) {
      throw new IllegalArgumentException(expected);
    }
    return scheme + uri.toString().substring(scheme.length());
  }
}
