package dev.icebergudf.spark;

import dev.icebergudf.metadata.FunctionType;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;
import scala.Option;
import scala.collection.immutable.Seq;

/** Swaps the calls of catalog functions for {@link UnresolvedCall}s, which Spark leaves alone. */
final class MarkCalls extends Rule<LogicalPlan> {
  private static final Seq<Enumeration.Value> CALLS =
      Trees.seq(
          List.of(
              TreePattern.UNRESOLVED_FUNCTION(), TreePattern.UNRESOLVED_TABLE_VALUED_FUNCTION()));

  private final SparkSession session;
  private final Queries queries;
  private final FunctionNames names;
  private final FunctionCommands commands;

  MarkCalls(SparkSession session, Queries queries) {
    this.session = session;
    this.queries = queries;
    this.names = new FunctionNames(session);
    this.commands = new FunctionCommands(session, queries, names);
  }

  /** Adds this rule to a session's analyzer, if Spark left it out. */
  static void ensureInstalled(SparkSession session, Queries queries) {
    Analyzer analyzer = session.sessionState().analyzer();
    if (!analyzer.hintResolutionRules().exists(MarkCalls.class::isInstance)) {
      SparkInternals.addHintRule(analyzer, new MarkCalls(session, queries));
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    Optional<BodyScope> body = queries.currentBody();
    if (body.isEmpty()) {
      return mark(plan);
    }
    LogicalPlan marked = mark(BodyNames.isolate(plan, session, names));
    return body.get().parameters().startResolving(marked);
  }

  /** Also answers the statements about functions. */
  LogicalPlan mark(LogicalPlan plan) {
    return Trees.resolveUp(
        commands.answer(plan),
        CALLS,
        operator ->
            operator instanceof UnresolvedTableValuedFunction call
                ? markTable(call)
                : operator.mapExpressions(this::markScalars));
  }

  private LogicalPlan markTable(UnresolvedTableValuedFunction call) {
    Optional<CatalogFunction> function = find(call.name(), FunctionType.UDTF, call.origin());
    if (function.isEmpty()) {
      return call.mapExpressions(this::markScalars);
    }
    Expression marker = UnresolvedCall.of(function.get(), FunctionType.UDTF, call.functionArgs());
    return new Filter(markScalars(marker), new OneRowRelation());
  }

  private Expression markScalars(Expression expression) {
    return Trees.transformUp(
        expression,
        TreePattern.UNRESOLVED_FUNCTION(),
        node ->
            node instanceof UnresolvedFunction call && !call.isInternal()
                ? markScalar(call)
                : node);
  }

  private Expression markScalar(UnresolvedFunction call) {
    Optional<CatalogFunction> function = find(call.nameParts(), FunctionType.UDF, call.origin());
    if (function.isEmpty()) {
      return call;
    }
    // The fifth field, for IGNORE NULLS, is a boolean until Spark 4.1 and an option after.
    boolean ignoresNulls = List.of(true, Option.apply(true)).contains(call.productElement(4));
    if (call.isDistinct()
        || call.filter().isDefined()
        || ignoresNulls
        || call.orderingWithinGroup().nonEmpty()) {
      throw Errors.analysisError(
          "Cannot call %s with DISTINCT, FILTER, IGNORE NULLS or WITHIN GROUP: it is not an aggregate"
              .formatted(function.get().name()),
          call.origin(),
          null);
    }
    return UnresolvedCall.of(function.get(), FunctionType.UDF, call.arguments());
  }

  /** The catalog function of a name, or nothing if the name is Spark's to resolve or refuse. */
  private Optional<CatalogFunction> find(Seq<String> parts, FunctionType type, Origin origin) {
    List<String> written = Trees.list(parts);
    if (names.isBuiltInOrTemporary(written, type)) {
      return Optional.empty();
    }
    Optional<QualifiedName> name =
        names.qualify(written, origin).filter(each -> !names.isInTableCatalog(each));
    if (name.isEmpty()) {
      if (queries.currentBody().isPresent()) {
        queries.current(session).forbidCaching();
      }
      return Optional.empty();
    }
    Query query = queries.current(session);
    Optional<CatalogFunction> function = Errors.at(origin, () -> query.find(name.get()));
    if (function.isEmpty() && written.size() > 1) {
      String catalog = name.get().catalog();
      Optional<String> why = Errors.at(origin, query.catalog(catalog).functions()::whyNoFunctions);
      throw Errors.noSuchFunction(name.get().parts(), catalog, origin, why);
    }
    return function;
  }
}
