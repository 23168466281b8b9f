package dev.icebergudf.trino.inliner.body;

import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.internals.Caller;
import dev.icebergudf.trino.inliner.ir.CallCoercions;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.QualifiedObjectName;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.FunctionKind;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Parameter;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.Table;
import io.trino.sql.util.AstUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The steps that every {@link QueryCall} is analyzed by, once its overload is picked. */
public record QueryCallAnalyzer(
    Caller caller, Analysis analysis, Callee callee, CallCoercions coercions, Expansion expansion) {
  /** Trino looks for this among a view's tables, to refuse recursion. No name has four parts. */
  private static final Table NO_TABLE = new Table(QualifiedName.of("not", "a", "real", "table"));

  /** An analyzed argument on its own, if it reads no column and no table. */
  public Optional<DetachedExpression> asConstant(Expression argument, Scope scope) {
    QueryCalls calls = QueryCalls.addTo(analysis);
    if (AstUtils.preOrder(argument)
        .anyMatch(
            node ->
                node instanceof Query
                    || calls.at(node) != null
                    || isUnbound(node)
                    || Trees.isWindowOrGrouping(node))) {
      return Optional.empty();
    }
    return Optional.of(
            DetachedExpression.analyze(caller, scope, argument, analysis.getParameters()))
        .filter(DetachedExpression::isConstant);
  }

  /** A parameter's value. */
  public Constant evaluate(int parameter, DetachedExpression argument) {
    return argument.evaluate((context, value) -> coercions.value(context, parameter, value));
  }

  /**
   * Analyzes the body, unless the call needs none.
   *
   * @param step parses the body's text anew, since an analysis knows nodes by their identity
   */
  public QueryCall analyze(
      Node site,
      Scope scope,
      QueryCall.Place place,
      List<ParameterSlot> slots,
      BiFunction<BodyFrame, String, QueryCall.Body> step) {
    boolean nothing =
        callee.returnsNullOnNullInput()
            && slots.stream()
                .flatMap(slot -> slot.constant().stream())
                .anyMatch(constant -> constant.value() == null);
    Optional<QueryCall.Body> body =
        nothing || AstUtils.preOrder(site).anyMatch(this::isUnbound)
            ? Optional.empty()
            : Optional.of(analyzeBody(slots, step));
    QueryCall call =
        new QueryCall(
            site,
            ShortcutPolicy.of(callee),
            scope,
            expansion,
            coercions,
            slots,
            callee.returnsNullOnNullInput(),
            body,
            place);
    QueryCalls.addTo(analysis).add(call);
    return call;
  }

  /** The overload as the statement is to record it, with whether this call of it can vary. */
  public ResolvedFunction resolved(QueryCall call, FunctionKind kind) {
    ResolvedFunction function = CalleeLookup.resolved(caller, callee, kind);
    return TrinoRelease.copy(
        function,
        function.functionId(),
        call.body().map(body -> Trees.isDeterministic(analysis, body.tree())).orElse(true));
  }

  private QueryCall.Body analyzeBody(
      List<ParameterSlot> slots, BiFunction<BodyFrame, String, QueryCall.Body> step) {
    BodyFrame frame = BodyFrame.forCall(caller, callee, expansion, slots);
    List<@Nullable Object> constants = new ArrayList<>();
    slots.forEach(slot -> constants.add(slot.constant().map(Constant::value).orElse(null)));

    // Event listeners hear of the body's tables as they do of a view's.
    QualifiedObjectName name =
        new QualifiedObjectName(
            callee.schema().getCatalogName(),
            callee.schema().getSchemaName(),
            callee.functionName());
    analysis.registerTableForView(NO_TABLE, name, false);
    try {
      QueryCall.Body body = frame.run(() -> step.apply(frame, callee.sql(constants)));
      frame.parameters().recordIn(analysis);
      expansion.checkHidden(frame.parameters().hiddenIn(analysis, body.tree()));
      if (body.tree() instanceof Query) {
        expansion.checkColumns(
            body.scope().getRelationType().getVisibleFields().stream()
                .map(column -> column.getName().orElse(""))
                .toList());
      }
      expansion.spendNodes(body.size());
      return body;
    } finally {
      analysis.unregisterTableForView();
    }
  }

  /** DESCRIBE gives markers no values. */
  private boolean isUnbound(Node node) {
    return analysis.isDescribe() && node instanceof Parameter;
  }
}
