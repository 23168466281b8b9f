package dev.icebergudf.rest.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hc.core5.net.URIBuilder;
import org.apache.iceberg.IcebergBuild;
import org.apache.iceberg.rest.RESTUtil;

/**
 * An HTTP request: a POST if it has a form, and otherwise a GET.
 *
 * @param headers by name in any letter case
 * @param form the encoded body
 */
public record Request(URI uri, Map<String, String> headers, Optional<String> form) {
  /** What Iceberg's own client sends, by which some catalogs tell what a client can do. */
  private static final Map<String, String> DEFAULT_HEADERS =
      Map.of(
          "Accept",
          "application/json",
          "Content-Type",
          "application/json",
          "X-Client-Version",
          IcebergBuild.fullVersion(),
          "X-Client-Git-Commit-Short",
          IcebergBuild.gitCommitShortId());

  public static Request get(String url, Map<String, String> query, Map<String, String> headers) {
    return new Request(uri(url, query), DEFAULT_HEADERS, Optional.empty()).with(headers);
  }

  public static Request post(String url, Map<String, String> form, Map<String, String> headers) {
    return new Request(URI.create(url), DEFAULT_HEADERS, Optional.of(RESTUtil.encodeFormData(form)))
        .with(headers)
        .with(Map.of("Content-Type", "application/x-www-form-urlencoded"));
  }

  public String method() {
    return form.isPresent() ? "POST" : "GET";
  }

  /** This request with more headers, which replace any of the same name. */
  public Request with(Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(headers);
    all.putAll(more);
    return new Request(uri, Collections.unmodifiableMap(all), form);
  }

  /** The scheme, the host and the port. */
  public String origin() {
    return uri.getScheme() + "://" + uri.getRawAuthority();
  }

  /** The method and the address, without what may be secret. */
  @Override
  public String toString() {
    return method() + " " + origin() + uri.getRawPath();
  }

  private static URI uri(String url, Map<String, String> query) {
    try {
      URIBuilder uri = new URIBuilder(url);
      query.forEach(uri::addParameter);
      return uri.build();
    } catch (URISyntaxException e) {
      throw new IllegalStateException("Routes are made of encoded parts", e);
    }
  }
}
