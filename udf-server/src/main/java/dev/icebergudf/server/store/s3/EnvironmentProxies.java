package dev.icebergudf.server.store.s3;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.URIScheme;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.net.URIBuilder;
import org.jspecify.annotations.Nullable;

/** Routes requests by {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}. */
final class EnvironmentProxies extends DefaultRoutePlanner {
  private final BasicCredentialsProvider credentials = new BasicCredentialsProvider();
  private final Optional<HttpHost> forHttp;
  private final Optional<HttpHost> forHttps;
  private final List<Pattern> direct;

  EnvironmentProxies(Map<String, String> environment) {
    super(DefaultSchemePortResolver.INSTANCE);
    forHttp = variable(environment, "HTTP_PROXY").map(url -> proxy("HTTP_PROXY", url));
    forHttps = variable(environment, "HTTPS_PROXY").map(url -> proxy("HTTPS_PROXY", url));
    direct =
        Splitter.on(CharMatcher.anyOf(",| "))
            .omitEmptyStrings()
            .splitToStream(variable(environment, "NO_PROXY").orElse(""))
            .map(EnvironmentProxies::hostPattern)
            .toList();
  }

  /** The users and passwords in the proxies' URLs. Each is given only to its own proxy. */
  CredentialsProvider credentials() {
    return credentials;
  }

  @Override
  protected @Nullable HttpHost determineProxy(HttpHost target, HttpContext context) {
    String host = target.getHostName();
    String withPort = host + ":" + DefaultSchemePortResolver.INSTANCE.resolve(target);
    if (direct.stream()
        .anyMatch(pattern -> Stream.of(host, withPort).anyMatch(pattern.asMatchPredicate()))) {
      return null;
    }
    // As in the SDK, HTTP_PROXY serves for both schemes where it is the only one.
    return (URIScheme.HTTPS.same(target.getSchemeName()) ? forHttps.or(() -> forHttp) : forHttp)
        .orElse(null);
  }

  private HttpHost proxy(String variable, String url) {
    URIBuilder uri;
    try {
      uri = new URIBuilder(url.contains("://") ? url : "http://" + url);
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw notAProxy(variable);
    }
    if (Strings.isNullOrEmpty(uri.getHost())
        || Stream.of(URIScheme.values()).noneMatch(scheme -> scheme.same(uri.getScheme()))) {
      throw notAProxy(variable);
    }
    int port =
        DefaultSchemePortResolver.INSTANCE.resolve(
            new HttpHost(uri.getScheme(), uri.getHost(), uri.getPort()));
    HttpHost proxy = new HttpHost(uri.getScheme(), uri.getHost(), port);
    if (uri.getUserInfo() != null) {
      List<String> parts = Splitter.on(':').limit(2).splitToList(uri.getUserInfo());
      String password = parts.size() == 2 ? parts.get(1) : "";
      credentials.setCredentials(
          new AuthScope(proxy),
          new UsernamePasswordCredentials(parts.get(0), password.toCharArray()));
    }
    return proxy;
  }

  /** The value is not repeated, since it may hold a password. */
  private static IllegalArgumentException notAProxy(String variable) {
    return new IllegalArgumentException(
        variable + " must be an HTTP proxy's URL, such as http://proxy.example.com:3128");
  }

  /** An entry stands for a host and all below it, and a star in it for any text. */
  private static Pattern hostPattern(String entry) {
    String host =
        Splitter.on('*')
            .splitToStream(CharMatcher.is('.').trimLeadingFrom(entry))
            .map(Pattern::quote)
            .collect(joining(".*"));
    return Pattern.compile("(.*\\.)?" + host, Pattern.CASE_INSENSITIVE);
  }

  private static Optional<String> variable(Map<String, String> environment, String name) {
    return Stream.of(name, Ascii.toLowerCase(name))
        .map(spelling -> environment.getOrDefault(spelling, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
