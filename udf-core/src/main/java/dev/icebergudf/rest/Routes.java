package dev.icebergudf.rest;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionsNotSupportedException;
import dev.icebergudf.catalog.NoSuchFunctionException;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import dev.icebergudf.rest.http.RestSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTUtil;

/**
 * The routes that a server advertises, and their addresses. A name that no path can carry (empty,
 * {@code .}, {@code ..}, or a level with the separator in it) would reach another route or another
 * function, so it is missing without a request.
 */
final class Routes {
  private static final String LIST_NAMESPACES = "GET /v1/{prefix}/namespaces";
  private static final String LIST_FUNCTIONS = LIST_NAMESPACES + "/{namespace}/functions";
  private static final String LOAD_FUNCTION = LIST_FUNCTIONS + "/{function}";
  private static final String LIST_VIEWS = LIST_NAMESPACES + "/{namespace}/views";
  private static final String UNIT_SEPARATOR = "\u001f";
  private static final Set<String> NOT_SEGMENTS = Set.of("", ".", "..");

  /** What a path cannot hold. A prefix or a separator may come encoded already, or not. */
  private static final Pattern UNENCODED =
      Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%/.~!$&'()*+,;=:@-]+");

  private final String server;
  private final Set<String> endpoints;
  private final String namespaces;
  private final String encodedSeparator;
  private final String separator;

  Routes(RestSettings settings, Set<String> endpoints) {
    this.server = settings.uri();
    this.endpoints = endpoints;
    String prefix = settings.optional("prefix").map(Routes::encodeOnce).orElse("");
    this.namespaces = server + ("/v1/" + prefix + "/namespaces").replaceAll("/{2,}", "/");
    this.encodedSeparator =
        settings
            .optional(RESTCatalogProperties.NAMESPACE_SEPARATOR)
            .map(Routes::encodeOnce)
            .orElse(RESTCatalogProperties.NAMESPACE_SEPARATOR_DEFAULT);
    this.separator = RESTUtil.decodePathSegment(encodedSeparator);
  }

  boolean loadsFunctions() {
    return endpoints.contains(LOAD_FUNCTION);
  }

  /** A server that advertises nothing has the spec's default endpoints, this one among them. */
  boolean listsNamespaces() {
    return endpoints.isEmpty() || endpoints.contains(LIST_NAMESPACES);
  }

  /** A server that advertises nothing is older than the list of endpoints, and may have views. */
  boolean listsViews() {
    return listsNamespaces() && (endpoints.isEmpty() || endpoints.contains(LIST_VIEWS));
  }

  String namespaces() {
    return namespaces;
  }

  Map<String, String> parentQuery(List<String> parent) {
    if (parent.isEmpty()) {
      return Map.of();
    }
    checkAddressable(parent);
    return Map.of("parent", String.join(separator, parent));
  }

  String functions(List<String> namespace) {
    checkAdvertised(LIST_FUNCTIONS);
    return functionsPath(namespace);
  }

  String function(FunctionIdentifier identifier) {
    checkAdvertised(LOAD_FUNCTION);
    String functions = functionsPath(identifier.namespace());
    if (NOT_SEGMENTS.contains(identifier.name())) {
      throw new NoSuchFunctionException(identifier);
    }
    return functions + "/" + RESTUtil.encodePathSegment(identifier.name());
  }

  String views(List<String> namespace) {
    return namespacePath(namespace) + "/views";
  }

  String view(List<String> namespace, String name) {
    if (NOT_SEGMENTS.contains(name)) {
      throw new FunctionCatalogException("No path can carry the name of that view");
    }
    return views(namespace) + "/" + RESTUtil.encodePathSegment(name);
  }

  private String functionsPath(List<String> namespace) {
    return namespacePath(namespace) + "/functions";
  }

  private String namespacePath(List<String> namespace) {
    checkAddressable(namespace);
    String levels =
        namespace.stream().map(RESTUtil::encodePathSegment).collect(joining(encodedSeparator));
    return namespaces + "/" + levels;
  }

  private void checkAddressable(List<String> namespace) {
    if (NOT_SEGMENTS.contains(String.join(separator, namespace))
        || namespace.stream()
            .anyMatch(
                level ->
                    level.isEmpty()
                        || level.contains(separator)
                        || level.contains(UNIT_SEPARATOR))) {
      throw new NoSuchNamespaceException(namespace);
    }
  }

  private void checkAdvertised(String endpoint) {
    if (!endpoints.contains(endpoint)) {
      throw new FunctionsNotSupportedException(
          "The catalog at %s does not support functions: its config does not advertise the endpoint %s"
              .formatted(server, endpoint));
    }
  }

  private static String encodeOnce(String text) {
    return UNENCODED.matcher(text).replaceAll(match -> RESTUtil.encodePathSegment(match.group()));
  }
}
