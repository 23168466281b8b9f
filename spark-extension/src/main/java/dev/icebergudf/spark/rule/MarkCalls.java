package dev.icebergudf.spark.rule;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.spark.body.BodyIsolation;
import dev.icebergudf.spark.body.BodyScope;
import dev.icebergudf.spark.body.ExpansionRegistry;
import dev.icebergudf.spark.body.QueryExpansion;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.NameQualifier;
import dev.icebergudf.spark.catalog.QualifiedName;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.SqlStates;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.command.FunctionCommands;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.shim.NodeShim;
import dev.icebergudf.spark.shim.SessionShim;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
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

/**
 * Swaps the calls of catalog functions for {@link UnresolvedCall}s, which Spark leaves alone. That
 * of a table function stands in a filter, where Spark resolves its arguments as outer references.
 *
 * <pre>
 * UnresolvedTableValuedFunction f(x)  =>  Filter UnresolvedCall f(x)
 *                                         +- OneRowRelation
 * </pre>
 */
final class MarkCalls extends Rule<LogicalPlan> {
  private static final List<Enumeration.Value> CALLS =
      List.of(TreePattern.UNRESOLVED_FUNCTION(), TreePattern.UNRESOLVED_TABLE_VALUED_FUNCTION());

  /** A function's name as it is written, with the view or the function whose text has it. */
  private record Name(List<String> parts, Option<String> writtenIn) {}

  private final SparkSession session;
  private final ExpansionRegistry expansions;
  private final NameQualifier names;
  private final FunctionCommands commands;
  private final TableKeyword tableKeyword;

  MarkCalls(SparkSession session, ExpansionRegistry expansions) {
    this.session = session;
    this.expansions = expansions;
    this.names = new NameQualifier(session);
    this.tableKeyword = new TableKeyword(names);
    this.commands =
        new FunctionCommands(session, names, () -> expansions.current(session).functions());
  }

  /** Adds this rule to a session's analyzer, if Spark left it out. */
  static void ensureInstalled(SparkSession session, ExpansionRegistry expansions) {
    LineShim.ensureBeforeLookup(
        session.sessionState().analyzer(),
        MarkCalls.class,
        () -> new MarkCalls(session, expansions));
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    Optional<BodyScope> body = expansions.currentBody();
    if (body.isEmpty()) {
      return mark(plan);
    }
    LogicalPlan marked = mark(BodyIsolation.isolate(plan, session, names));
    return body.get().parameters().startResolving(marked);
  }

  /** Also answers the statements about functions. */
  LogicalPlan mark(LogicalPlan plan) {
    return Trees.resolveUp(
        tableKeyword.remove(commands.answer(plan)),
        CALLS,
        operator ->
            operator instanceof UnresolvedTableValuedFunction call
                ? markTable(call)
                : markScalars(operator));
  }

  private LogicalPlan markTable(UnresolvedTableValuedFunction call) {
    Optional<CatalogFunction> function =
        find(Scala.list(call.name()), FunctionType.UDTF, call.origin());
    if (function.isEmpty()) {
      return markScalars(call);
    }
    Expression marker =
        UnresolvedCall.of(function.get(), FunctionType.UDTF, Scala.list(call.functionArgs()));
    return markScalars(new Filter(marker, new OneRowRelation()));
  }

  private LogicalPlan markScalars(LogicalPlan operator) {
    Map<Name, Optional<CatalogFunction>> found = new HashMap<>();
    return Trees.transformExpressionsUp(
        operator,
        TreePattern.UNRESOLVED_FUNCTION(),
        node ->
            node instanceof UnresolvedFunction call && !LineShim.isInternal(call)
                ? markScalar(call, found)
                : node);
  }

  private Expression markScalar(
      UnresolvedFunction call, Map<Name, Optional<CatalogFunction>> found) {
    Optional<CatalogFunction> function =
        found.computeIfAbsent(
            new Name(Scala.list(call.nameParts()), call.origin().objectName()),
            name -> find(name.parts(), FunctionType.UDF, call.origin()));
    if (function.isEmpty()) {
      return call;
    }
    if (hasAggregateClause(call)) {
      throw SparkErrors.refusal(
          "Cannot call %s with DISTINCT, FILTER, IGNORE NULLS or WITHIN GROUP: it is not an aggregate"
              .formatted(function.get().name()),
          SqlStates.NOT_SUPPORTED,
          call.origin());
    }
    return UnresolvedCall.of(function.get(), FunctionType.UDF, Scala.list(call.arguments()));
  }

  static boolean hasAggregateClause(UnresolvedFunction call) {
    return call.isDistinct()
        || call.filter().isDefined()
        || NodeShim.ignoresNulls(call)
        || LineShim.hasWithinGroup(call);
  }

  /** The catalog function of a name, or nothing if the name is Spark's to resolve or refuse. */
  private Optional<CatalogFunction> find(List<String> written, FunctionType type, Origin origin) {
    Optional<Stream<QualifiedName>> path = names.alongPath(written, type);
    if (path.isPresent()) {
      return SparkErrors.at(
          origin,
          () ->
              path.get()
                  .flatMap(each -> expansions.current(session).find(each).stream())
                  .findFirst());
    }
    if (names.isBuiltInOrTemporary(written, type)) {
      return Optional.empty();
    }
    Optional<QualifiedName> qualified = names.qualify(written, origin);
    Optional<QualifiedName> name = qualified.filter(each -> !names.isInTableCatalog(each));
    if (name.isPresent() || qualified.isEmpty()) {
      Optional<CatalogFunction> own =
          names
              .inOwnCatalog(written, origin)
              .flatMap(
                  each -> SparkErrors.at(origin, () -> expansions.current(session).find(each)));
      if (own.isPresent()) {
        return own;
      }
    }
    if (name.isEmpty()) {
      if (expansions.currentBody().isPresent()) {
        expansions.current(session).forbidCaching();
      }
      return Optional.empty();
    }
    QueryExpansion expansion = expansions.current(session);
    Optional<CatalogFunction> function = SparkErrors.at(origin, () -> expansion.find(name.get()));
    // For a short name, Spark has its own places to look, and its own error.
    boolean isSparksToRefuse =
        written.size() == 1
            && (type == FunctionType.UDF
                || SessionShim.namesMissingTableFunctionsIn(name.get().catalog()));
    if (function.isEmpty() && !isSparksToRefuse) {
      String catalog = name.get().catalog();
      Optional<String> why =
          SparkErrors.at(origin, () -> expansion.functions().whyNoFunctions(catalog));
      throw SparkErrors.noSuchFunction(name.get().parts(), catalog, origin, why);
    }
    return function;
  }
}
