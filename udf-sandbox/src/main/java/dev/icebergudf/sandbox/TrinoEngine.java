package dev.icebergudf.sandbox;

import static io.airlift.units.Duration.succinctNanos;
import static io.trino.client.StatementClientFactory.newStatementClient;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import io.trino.client.ClientCapabilities;
import io.trino.client.ClientSession;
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
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** A session in a Trino server that we started, through Trino's client library. */
final class TrinoEngine implements Engine {

  /** With no more than these, a variant or a number comes as text. */
  private static final Set<String> CAPABILITIES =
      Set.of(ClientCapabilities.PATH.name(), ClientCapabilities.PARAMETRIC_DATETIME.name());

  private final OkHttpClient http =
      new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).readTimeout(DEFAULT_TIMEOUT).build();
  private final ChildProcess coordinator;
  private final ClientSession newSession;
  private ClientSession session;

  TrinoEngine(URI uri, ChildProcess coordinator) {
    this.coordinator = coordinator;
    newSession =
        ClientSession.builder()
            .server(uri)
            .user(Optional.of(DEFAULT_USER))
            .source("iceberg-udf")
            .timeZone(ZoneId.of("UTC"))
            // The server is our own child, so a request that fails is not worth sending again.
            .clientRequestTimeout(succinctNanos(0))
            .build();
    session = newSession;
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
  public void awaitReady() {
    coordinator.awaitReady();
  }

  @Override
  public synchronized Result run(String sql, Duration timeout) {
    awaitReady();
    Instant deadline = Instant.now().plus(timeout);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (StatementClient statement =
        newStatementClient(http, session, sql, Optional.of(CAPABILITIES))) {
      for (; statement.isRunning(); statement.advance()) {
        if (Instant.now().isAfter(deadline)) {
          throw coordinator.timedOut(timeout);
        }
        for (List<Object> row : statement.currentRows()) {
          rows.add(TrinoValues.row(row, statement.currentStatusInfo().getColumns()));
        }
      }
      session = sessionAfter(statement);
      return result(statement.finalStatusInfo(), rows);
    } catch (EngineException e) {
      throw e;
    } catch (RuntimeException e) {
      throw failure(e, deadline, timeout);
    }
  }

  @Override
  public synchronized void setUser(String user) {
    session = ClientSession.builder(session).user(Optional.of(user)).build();
  }

  @Override
  public synchronized void newSession() {
    session = newSession;
  }

  @Override
  public void close() {
    coordinator.close();
    http.dispatcher().executorService().shutdown();
    http.connectionPool().evictAll();
  }

  /** Trino keeps no session: each statement reports its changes, which the client then repeats. */
  private ClientSession sessionAfter(StatementClient statement) {
    Map<String, String> properties = new HashMap<>(session.getProperties());
    properties.putAll(statement.getSetSessionProperties());
    properties.keySet().removeAll(statement.getResetSessionProperties());

    Map<String, String> prepared = new HashMap<>(session.getPreparedStatements());
    prepared.putAll(statement.getAddedPreparedStatements());
    prepared.keySet().removeAll(statement.getDeallocatedPreparedStatements());

    ClientSession.Builder next = ClientSession.builder(session);
    statement.getSetCatalog().ifPresent(next::catalog);
    statement.getSetSchema().ifPresent(next::schema);
    statement.getSetPath().ifPresent(next::path);
    return next.properties(properties).preparedStatements(prepared).build();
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
