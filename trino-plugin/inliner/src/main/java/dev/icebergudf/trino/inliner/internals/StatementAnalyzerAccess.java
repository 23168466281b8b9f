package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.invoke;
import static dev.icebergudf.trino.inliner.internals.Members.method;
import static dev.icebergudf.trino.inliner.internals.Members.type;

import io.trino.metadata.TableFunctionRegistry;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.CorrelationSupport;
import io.trino.sql.analyzer.ExpressionAnalysis;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.analyzer.StatementAnalyzerFactory;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.Function;

/** Trino's {@code StatementAnalyzer}, into whose analysis a body that holds a query goes. */
public record StatementAnalyzerAccess(Object target) {
  private static final Class<?> ANALYZER = type("analyzer.StatementAnalyzer");
  private static final Function<Object, Caller> CALLER = Caller.readerOf(ANALYZER);
  private static final Field CORRELATION = field(ANALYZER, "correlationSupport");
  private static final Field ANALYSIS = field(ANALYZER, "analysis");
  private static final Field FACTORY = field(ANALYZER, "statementAnalyzerFactory");
  private static final Field TABLE_FUNCTIONS = field(ANALYZER, "tableFunctionRegistry");
  private static final Method ANALYZE = method(ANALYZER, "analyze", Node.class, Scope.class);
  private static final Method CREATE_SCOPE =
      method(Internals.STATEMENT_VISITOR, "createScope", Optional.class);

  /** An empty scope at the place that the analyzer's visitor has reached. */
  public static Scope createScope(Object visitor, Optional<Scope> parent) {
    return (Scope) invoke(CREATE_SCOPE, visitor, parent);
  }

  public Caller caller() {
    return CALLER.apply(target);
  }

  /** Whether the query being analyzed may read the columns of an outer one. */
  public CorrelationSupport correlation() {
    return get(CORRELATION, target);
  }

  public Analysis analysis() {
    return get(ANALYSIS, target);
  }

  public TableFunctionRegistry tableFunctions() {
    return get(TABLE_FUNCTIONS, target);
  }

  /** Analyzes a query into the same analysis, with nothing in sight but an outer scope. */
  public Scope analyze(Caller as, Query query, Scope outer) {
    Object analyzer =
        factory(as)
            .createStatementAnalyzer(
                analysis(), as.session(), as.warnings(), CorrelationSupport.ALLOWED);
    return (Scope) invoke(ANALYZE, analyzer, query, outer);
  }

  /** Analyzes an expression into the same analysis, and records its subqueries under a node. */
  public Type analyze(
      Caller as, Expression expression, Scope scope, CorrelationSupport correlation, Node owner) {
    ExpressionAnalysis result =
        ExpressionAnalyzer.analyzeExpression(
            as.session(),
            as.plannerContext(),
            factory(as),
            as.accessControl(),
            scope,
            analysis(),
            expression,
            as.warnings(),
            correlation);
    analysis().recordSubqueries(owner, result);
    return result.getType(expression);
  }

  private StatementAnalyzerFactory factory(Caller as) {
    StatementAnalyzerFactory factory = get(FACTORY, target);
    return factory.withSpecializedAccessControl(as.accessControl());
  }
}
