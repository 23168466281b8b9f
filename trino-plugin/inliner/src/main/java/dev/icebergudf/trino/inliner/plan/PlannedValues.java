package dev.icebergudf.trino.inliner.plan;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;
import static io.trino.sql.planner.ScopeAware.scopeAwareKey;

import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.Parameters;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.QueryCalls;
import dev.icebergudf.trino.inliner.internals.PlannedRows;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.ScopeAware;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeLocation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries the value of a query call from where its subqueries are planned to where it is
 * translated. Trino's mappings do that for a subquery, and find equal calls, but they hold only
 * symbols. To project the value would evaluate it on rows that the caller's CASE or TRY guards. So
 * a symbol that stands in for it is mapped under a key that Trino never looks up.
 */
public final class PlannedValues {
  private static final class Key extends io.trino.sql.tree.Expression {
    @SuppressWarnings("Immutable") // Trino annotates only some kinds of node.
    private final Node node;

    Key(Node node) {
      super(new NodeLocation(1, 1));
      this.node = node;
    }

    @Override
    public List<Node> getChildren() {
      return List.of(node);
    }

    @Override
    public boolean shallowEquals(Node other) {
      return other instanceof Key;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && node.equals(key.node);
    }

    @Override
    public int hashCode() {
      return node.hashCode();
    }
  }

  private PlannedValues() {}

  /** The value of a call, or null if its body holds no query. */
  public static @Nullable Expression ofCall(TranslationMap translations, Node site) {
    QueryCalls calls = QueryCalls.in(translations.getAnalysis());
    QueryCall call = calls == null ? null : calls.at(site);
    if (calls == null || call == null) {
      return null;
    }
    return find(PlanningState.of(calls), translations, site)
        .orElseThrow(
            () -> call.expansion().refusal("it holds a query, and Trino plans no subquery here"));
  }

  /** The value of a name, or null if it is no parameter. */
  public static @Nullable Expression ofParameter(TranslationMap translations, Node name) {
    Analysis analysis = translations.getAnalysis();
    ParameterSlot slot = Parameters.slotOf(analysis, name);
    if (slot == null) {
      return null;
    }
    return switch (slot.value()) {
      case ParameterSlot.InPlace value -> value.expression();
      case ParameterSlot.AtEachUse lookup ->
          find(PlanningState.of(QueryCalls.addTo(analysis)), translations, name)
              .orElseThrow(
                  () ->
                      semanticException(
                          NOT_SUPPORTED,
                          name,
                          "The argument for %s has a subquery, and Trino plans none here",
                          name));
    };
  }

  static Optional<Expression> find(PlanningState state, TranslationMap translations, Node node) {
    return Optional.ofNullable(state.joinValues.get(node))
        .or(
            () ->
                Optional.ofNullable(translations.getMappings().get(key(translations, node)))
                    .map(state.values::get));
  }

  static PlannedRows add(PlanningContext planning, Node node, ParameterSlot.Planned value) {
    Symbol standIn = planning.ir().symbols().newSymbol("value", value.expression().type());
    planning.state().values.put(standIn, value.expression());
    TranslationMap translations = value.rows().translations();
    return new PlannedRows(
        translations.withAdditionalMappings(Map.of(key(translations, node), standIn)),
        value.rows().root());
  }

  private static ScopeAware<io.trino.sql.tree.Expression> key(
      TranslationMap translations, Node node) {
    return scopeAwareKey(new Key(node), translations.getAnalysis(), translations.getScope());
  }
}
