package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.it.HttpText;
import io.trino.spi.QueryId;
import io.trino.testing.QueryFailedException;
import java.io.IOException;
import java.net.URI;

/** All that a user can fetch about a statement of their own. The web UI's user is always admin. */
final class QueryRecord {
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
    return answer
        + get(server.resolve("/v1/query/" + query), user)
        + get(server.resolve("/ui/api/query/" + query), user);
  }

  private static String get(URI uri, String user) throws IOException, InterruptedException {
    HttpText response = HttpText.get(uri, "X-Trino-User", user);
    assertThat(response.status()).as("the status of %s", uri).isEqualTo(200);
    return response.text();
  }
}
