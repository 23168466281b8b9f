package dev.icebergudf.trino.inliner.scalar;

import static io.trino.spi.function.FunctionKind.SCALAR;

import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.QueryCallAnalyzer;
import dev.icebergudf.trino.inliner.body.Trees;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.internals.ExpressionAnalyzerAccess;
import dev.icebergudf.trino.inliner.internals.ExpressionContext;
import dev.icebergudf.trino.inliner.internals.StatementAnalyzerAccess;
import dev.icebergudf.trino.inliner.ir.CallCoercions;
import dev.icebergudf.trino.inliner.ir.Casts;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.TrinoException;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.CorrelationSupport;
import io.trino.sql.analyzer.Field;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Analyzes one call of a scalar that holds a query. The body goes into the statement's own
 * analysis, from which Trino checks the rights to the tables that it reads.
 */
final class QueryScalarAnalyzer {

  private final ExpressionAnalyzerAccess analyzer;
  private final FunctionCall call;
  private final ExpressionContext context;
  private final Expansion expansion;
  private final StatementAnalyzerAccess statement;

  QueryScalarAnalyzer(
      ExpressionAnalyzerAccess analyzer,
      FunctionCall call,
      ExpressionContext context,
      Expansion expansion) {
    this.analyzer = analyzer;
    this.call = call;
    this.context = context;
    this.expansion = expansion;
    if (context.isInLambda()) {
      throw expansion.refusal("it holds a query, and Trino allows no subquery in a lambda");
    }
    try {
      this.statement = analyzer.subqueryAnalyzer(call);
    } catch (TrinoException e) {
      throw expansion.refusal(
          "it holds a query, and Trino allows no subquery here: " + e.getRawMessage());
    }
  }

  ResolvedFunction analyze(Callee callee, CallCoercions coercions) {
    QueryCallAnalyzer steps =
        new QueryCallAnalyzer(
            analyzer.caller(), statement.analysis(), callee, coercions, expansion);
    List<ParameterSlot> slots = new ArrayList<>();
    for (int position : coercions.positions()) {
      Expression argument = TrinoRelease.arguments(call).get(position);
      slots.add(new ParameterSlot(argument, constant(steps, slots.size(), argument)));
    }
    QueryCall.Place place =
        context.isInRowPattern() ? QueryCall.Place.ROW_PATTERN : QueryCall.Place.EXPRESSION;
    QueryCall analyzed = steps.analyze(call, context.scope(), place, slots, this::analyzeBody);
    if (context.isInRowPattern()) {
      if (analyzed.varies()) {
        throw expansion.refusal(
            "it holds a query, so in a row pattern its arguments must be constants");
      }
      analyzer.addPatternInput(call, context);
    }
    return steps.resolved(analyzed, SCALAR);
  }

  /** An argument that fails is left to the rows, of which none may need it. */
  private Optional<Constant> constant(QueryCallAnalyzer steps, int parameter, Expression argument) {
    try {
      return steps
          .asConstant(argument, context.scope())
          .filter(value -> value.functions().stream().allMatch(ResolvedFunction::deterministic))
          .map(value -> steps.evaluate(parameter, value));
    } catch (TrinoException e) {
      return Optional.empty();
    }
  }

  private QueryCall.Body analyzeBody(BodyFrame frame, String sql) {
    Analysis analysis = statement.analysis();
    Expression body = ScalarParser.parse(frame, sql);
    Scope scope = Scope.builder().withOuterQueryParent(frame.parameters().scope()).build();
    Type type = statement.analyze(frame.caller(), body, scope, CorrelationSupport.ALLOWED, body);
    Trees.checkScalar(analysis, body);
    Casts.check(frame.caller().plannerContext(), type, frame.callee().declaredResult(0));

    Field source = Field.newUnqualified(Optional.empty(), type);
    analysis.addSourceColumns(source, analysis.getExpressionSourceColumns(body));
    analyzer.addSource(source);
    return new QueryCall.Body(body, scope);
  }
}
