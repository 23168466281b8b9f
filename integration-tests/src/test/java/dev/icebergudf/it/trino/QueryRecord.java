package dev.icebergudf.it.trino;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.spi.QueryId;
import io.trino.testing.QueryFailedException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import java.util.regex.Pattern;

/** All that a user can fetch about a statement of their own. The web UI's user is always admin. */
final class QueryRecord {
  /** A constant is in a plan's JSON as a block of bytes. */
  private static final Pattern BASE64 =
      Pattern.compile("\"((?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)\"");

  private QueryRecord() {}

  /** Runs a statement, which may fail. Gives its answer, and its JSON from the API and the UI. */
  static String of(Client client, String sql) throws IOException, InterruptedException {
    QueryId query;
    String answer;
    try {
      var result = client.runner().executeWithPlan(client.session(), sql);
      query = result.queryId();
      answer = result.result().getMaterializedRows() + " " + result.result().getWarnings();
    } catch (QueryFailedException e) {
      query = e.getQueryId();
      answer = e.getMessage();
    }
    URI server = client.runner().getCoordinator().getBaseUrl();
    String user = client.session().getUser();
    try (HttpClient http = HttpClient.newHttpClient()) {
      return answer
          + decoded(get(http, server.resolve("/v1/query/" + query), user))
          + decoded(get(http, server.resolve("/ui/api/query/" + query), user));
    }
  }

  private static String get(HttpClient http, URI uri, String user)
      throws IOException, InterruptedException {
    HttpResponse<String> response =
        http.send(
            HttpRequest.newBuilder(uri).header("X-Trino-User", user).build(),
            BodyHandlers.ofString());
    assertThat(response.statusCode()).as("the status of %s", uri).isEqualTo(200);
    return response.body();
  }

  private static String decoded(String json) {
    return BASE64
        .matcher(json)
        .results()
        .map(match -> new String(Base64.getDecoder().decode(match.group(1)), ISO_8859_1))
        .collect(joining("\n", json, ""));
  }
}
