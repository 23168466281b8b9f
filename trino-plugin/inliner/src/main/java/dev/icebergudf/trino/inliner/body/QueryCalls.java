package dev.icebergudf.trino.inliner.body;

import static dev.icebergudf.trino.inliner.contract.Inliner.CONNECTOR_NAME;

import io.trino.connector.system.GlobalSystemConnector;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Analysis.TableFunctionInvocationAnalysis;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeLocation;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@linkplain QueryCall query calls} of one statement. An analysis has no place for a plugin's
 * state, so this is kept in it as the handle of a table function that no statement holds.
 */
public final class QueryCalls implements ConnectorTableFunctionHandle {
  /** A call of a table function that is named as the connector is, and that no statement holds. */
  public static final TableFunctionInvocation PLACEHOLDER =
      new TableFunctionInvocation(
          new NodeLocation(1, 1), QualifiedName.of(CONNECTOR_NAME), List.of(), List.of());

  private enum NoTransaction implements ConnectorTransactionHandle {
    INSTANCE
  }

  private final IdentityHashMap<Node, QueryCall> calls = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Join> joins = new IdentityHashMap<>();
  private @Nullable Object planningState;

  private QueryCalls() {}

  /** Null for a statement that has none, which is all that most statements ever ask. */
  public static @Nullable QueryCalls in(Analysis analysis) {
    TableFunctionInvocationAnalysis holder = analysis.getTableFunctionAnalysis(PLACEHOLDER);
    return holder == null ? null : (QueryCalls) holder.getConnectorTableFunctionHandle();
  }

  public static QueryCalls addTo(Analysis analysis) {
    QueryCalls calls = in(analysis);
    if (calls == null) {
      calls = new QueryCalls();
      calls.keepIn(analysis, PLACEHOLDER, 0);
    }
    return calls;
  }

  /**
   * Gives an invocation the record that Trino expects, from which it reads only the columns' count.
   */
  public void keepIn(Analysis analysis, TableFunctionInvocation site, int columns) {
    analysis.setTableFunctionAnalysis(
        site,
        new TableFunctionInvocationAnalysis(
            GlobalSystemConnector.CATALOG_HANDLE,
            "",
            Map.of(),
            List.of(),
            Map.of(),
            List.of(),
            columns,
            this,
            NoTransaction.INSTANCE));
  }

  public void add(QueryCall call) {
    calls.put(call.site(), call);
  }

  public @Nullable QueryCall at(Node site) {
    return calls.get(site);
  }

  /** Notes a join that has a table function on its right. */
  public void addJoin(TableFunctionInvocation right, Join join) {
    joins.put(right, join);
  }

  public Optional<Join> joinOf(TableFunctionInvocation right) {
    return Optional.ofNullable(joins.get(right));
  }

  /** What the planner remembers about these calls, which this package knows nothing of. */
  public <T> T planningState(Class<T> type, Supplier<T> initial) {
    if (planningState == null) {
      planningState = initial.get();
    }
    return type.cast(planningState);
  }
}
