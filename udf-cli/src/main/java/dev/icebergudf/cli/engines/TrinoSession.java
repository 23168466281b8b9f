package dev.icebergudf.cli.engines;

import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Trino keeps no session: it sends each change as a header, which the client then repeats. */
final class TrinoSession {
  private static final String PREFIX = "X-Trino-";

  private final Map<String, String> headers =
      new HashMap<>(
          Map.of(
              "User",
              "analyst",
              "Time-Zone",
              "UTC",
              "Client-Capabilities",
              "PATH,PARAMETRIC_DATETIME"));
  // These hold name=value entries, still encoded, by name.
  private final Map<String, String> properties = new HashMap<>();
  private final Map<String, String> preparedStatements = new HashMap<>();

  void addTo(HttpRequest.Builder request) {
    headers.forEach((name, value) -> request.header(PREFIX + name, value));
    properties.values().forEach(entry -> request.header(PREFIX + "Session", entry));
    preparedStatements
        .values()
        .forEach(entry -> request.header(PREFIX + "Prepared-Statement", entry));
  }

  void update(HttpHeaders response) {
    for (String name : List.of("Catalog", "Schema", "Path")) {
      response.firstValue(PREFIX + "Set-" + name).ifPresent(value -> headers.put(name, value));
    }
    update(properties, response, "Set-Session", "Clear-Session");
    update(preparedStatements, response, "Added-Prepare", "Deallocated-Prepare");
  }

  private static void update(
      Map<String, String> entries, HttpHeaders response, String added, String removed) {
    response
        .allValues(PREFIX + added)
        .forEach(entry -> entries.put(entry.substring(0, entry.indexOf('=')), entry));
    response.allValues(PREFIX + removed).forEach(entries::remove);
  }
}
