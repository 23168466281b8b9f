package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Throwables;
import io.trino.Session;
import io.trino.execution.QueryInfo;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.QueryFailedException;
import java.util.List;
import java.util.function.UnaryOperator;

/** One session of the cluster. */
record Client(DistributedQueryRunner runner, Session session) {
  Client with(UnaryOperator<Session.SessionBuilder> change) {
    return new Client(runner, change.apply(Session.builder(session)).build());
  }

  /** Each row as text, such as {@code [1, ibex]}. */
  List<String> run(String sql) {
    return runner.execute(session, sql).getMaterializedRows().stream()
        .map(row -> row.getFields().toString())
        .toList();
  }

  String row(String sql) {
    List<String> rows = run(sql);
    assertThat(rows).hasSize(1);
    return rows.getFirst();
  }

  /** The error's name, and every message that the client is sent with it. */
  String failure(String sql) {
    QueryFailedException failure = catchThrowableOfType(QueryFailedException.class, () -> run(sql));
    assertThat(failure).as("the failure of %s", sql).isNotNull();
    String name =
        runner
            .getCoordinator()
            .getDispatchManager()
            .getQueryInfo(failure.getQueryId())
            .getErrorCode()
            .getName();
    return name
        + ": "
        + Throwables.getCausalChain(failure).stream().map(Throwable::getMessage).toList();
  }

  /** Runs a statement, and gives the coordinator's record of it. */
  QueryInfo info(String sql) {
    return runner.getCoordinator().getFullQueryInfo(runner.executeWithPlan(session, sql).queryId());
  }

  /** The code and the message of each warning. Trino's test server keeps the first of each code. */
  List<String> warnings(String sql) {
    return runner.execute(session, sql).getWarnings().stream()
        .map(each -> each.getWarningCode().getName() + " " + each.getMessage())
        .toList();
  }

  long rowsRead(String sql) {
    return info(sql).getQueryStats().getPhysicalInputPositions();
  }
}
