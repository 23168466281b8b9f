package dev.icebergudf.cli.engines;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session in a Trino cluster that we started, over Trino's HTTP client protocol. */
final class TrinoEngine implements Engine {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration JOIN_TIMEOUT = Duration.ofMinutes(2);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final TrinoSession session = new TrinoSession();
  private final URI uri;
  private final List<ChildProcess> nodes;
  private final ChildProcess coordinator;
  private final Duration queryTimeout;

  /** The first node is the coordinator. */
  TrinoEngine(URI uri, List<ChildProcess> nodes, Duration queryTimeout) {
    this.uri = uri;
    this.nodes = List.copyOf(nodes);
    this.coordinator = nodes.get(0);
    this.queryTimeout = queryTimeout;
  }

  TrinoEngine awaitReady() {
    nodes.forEach(ChildProcess::awaitReady);
    Instant deadline = Instant.now().plus(JOIN_TIMEOUT);
    while (nodes.size() > 1 && !allNodesActive()) {
      if (Instant.now().isAfter(deadline)) {
        throw nodes.get(1).fail("did not join the cluster");
      }
      sleepUninterruptibly(Duration.ofMillis(250));
    }
    return this;
  }

  private boolean allNodesActive() {
    return run("SELECT node_id FROM system.runtime.nodes WHERE state = 'active'")
            instanceof Result.Rows active
        && active.rows().size() == nodes.size();
  }

  @Override
  public EngineKind kind() {
    return EngineKind.TRINO;
  }

  @Override
  public long pid() {
    return coordinator.pid();
  }

  @Override
  public synchronized Result run(String sql) {
    Instant deadline = Instant.now().plus(queryTimeout);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri.resolve("/v1/statement"))
            .POST(HttpRequest.BodyPublishers.ofString(sql));
    while (true) {
      JsonNode page = send(request, deadline);
      if (page.has("error")) {
        return new Result.Failure(
            page.at("/error/message").asText(page.at("/error/errorName").asText()));
      }
      page.path("data").forEach(row -> rows.add(TrinoValues.row(row, page.path("columns"))));
      if (!page.has("nextUri")) {
        return finished(page, rows);
      }
      request = HttpRequest.newBuilder(URI.create(page.path("nextUri").asText()));
    }
  }

  @Override
  public void close() {
    nodes.forEach(ChildProcess::close);
  }

  private static Result finished(JsonNode page, List<List<@Nullable Object>> rows) {
    List<Result.Column> columns = new ArrayList<>();
    for (JsonNode column : page.path("columns")) {
      columns.add(new Result.Column(column.path("name").asText(), column.path("type").asText()));
    }
    JsonNode stats = page.path("stats");
    long planning =
        stats.path("analysisTimeMillis").asLong() + stats.path("planningTimeMillis").asLong();
    return new Result.Rows(
        columns, rows, stats.path("processedRows").asLong(), Duration.ofMillis(planning));
  }

  private JsonNode send(HttpRequest.Builder request, Instant deadline) {
    Duration left = Duration.between(Instant.now(), deadline);
    if (left.isNegative() || left.isZero()) {
      throw coordinator.timedOut(queryTimeout);
    }
    session.addTo(request);
    try {
      HttpResponse<String> response =
          http.send(request.timeout(left).build(), HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new EngineException(
            "Trino answered " + response.statusCode() + ": " + response.body());
      }
      session.update(response.headers());
      return JSON.readTree(response.body());
    } catch (HttpTimeoutException e) {
      throw coordinator.timedOut(queryTimeout);
    } catch (IOException e) {
      throw coordinator.fail("cannot be reached (" + e + ")");
    } catch (InterruptedException e) {
      throw coordinator.interrupted();
    }
  }
}
