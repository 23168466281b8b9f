package dev.icebergudf.sandbox;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static io.trino.client.StatementClientFactory.newStatementClient;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import io.trino.client.ClientCapabilities;
import io.trino.client.Column;
import io.trino.client.QueryError;
import io.trino.client.QueryStatusInfo;
import io.trino.client.StatementClient;
import io.trino.client.StatementStats;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** A session in a Trino cluster that we started, through Trino's client library. */
final class TrinoEngine implements Engine {
  private static final Duration JOIN_TIMEOUT = Duration.ofMinutes(2);

  /** With no more than these, a variant or a number comes as text. */
  private static final Set<String> CAPABILITIES =
      Set.of(ClientCapabilities.PATH.name(), ClientCapabilities.PARAMETRIC_DATETIME.name());

  private final OkHttpClient http;
  private final List<ChildProcess> nodes;
  private final ChildProcess coordinator;
  private final Duration queryTimeout;
  private TrinoSession session;

  /** The first node is the coordinator. */
  TrinoEngine(URI uri, List<ChildProcess> nodes, Duration queryTimeout) {
    this.http = new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).readTimeout(queryTimeout).build();
    this.session = TrinoSession.open(uri);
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
  public Dialect dialect() {
    return Dialect.TRINO;
  }

  @Override
  public long pid() {
    return coordinator.pid();
  }

  @Override
  public Result run(String sql) {
    return run(sql, queryTimeout);
  }

  @Override
  public synchronized Result run(String sql, Duration timeout) {
    Instant deadline = Instant.now().plus(timeout);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (StatementClient statement =
        newStatementClient(http, session.settings(), sql, Optional.of(CAPABILITIES))) {
      for (; statement.isRunning(); statement.advance()) {
        if (Instant.now().isAfter(deadline)) {
          throw coordinator.timedOut(timeout);
        }
        for (List<Object> row : statement.currentRows()) {
          rows.add(TrinoValues.row(row, statement.currentStatusInfo().getColumns()));
        }
      }
      session = session.after(statement);
      return result(statement.finalStatusInfo(), rows);
    } catch (EngineException e) {
      throw e;
    } catch (RuntimeException e) {
      throw failure(e, deadline, timeout);
    }
  }

  @Override
  public synchronized void newSession() {
    session = TrinoSession.open(session.settings().getServer());
  }

  @Override
  public void close() {
    nodes.forEach(ChildProcess::close);
    http.dispatcher().executorService().shutdown();
    http.connectionPool().evictAll();
  }

  private static Result result(QueryStatusInfo status, List<List<@Nullable Object>> rows) {
    QueryError error = status.getError();
    if (error != null) {
      return new Result.Failure(
          requireNonNullElse(error.getMessage(), error.getErrorName()),
          error.getErrorType().equals("INTERNAL_ERROR"));
    }
    List<Result.Column> columns =
        requireNonNullElse(status.getColumns(), List.<Column>of()).stream()
            .map(column -> new Result.Column(column.getName(), column.getType()))
            .toList();
    StatementStats stats = status.getStats();
    Duration planning =
        Duration.ofMillis(stats.getAnalysisTimeMillis() + stats.getPlanningTimeMillis());
    return new Result.Rows(columns, rows, stats.getProcessedRows(), planning);
  }

  /** The client reports all its troubles as plain runtime exceptions. */
  private EngineException failure(RuntimeException cause, Instant deadline, Duration timeout) {
    if (Thread.currentThread().isInterrupted()) {
      return coordinator.interrupted();
    }
    if (Instant.now().isAfter(deadline)) {
      return coordinator.timedOut(timeout);
    }
    return Throwables.getRootCause(cause) instanceof IOException
        ? coordinator.fail("cannot be reached (" + Throwables.getRootCause(cause) + ")")
        : new EngineException("Trino's client failed: " + cause.getMessage(), cause);
  }
}
