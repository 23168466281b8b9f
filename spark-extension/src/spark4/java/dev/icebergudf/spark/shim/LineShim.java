package dev.icebergudf.spark.shim;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.types.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.CurrentNamespace$;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.ResolvedPersistentFunc;
import org.apache.spark.sql.catalyst.analysis.SQLFunctionContext;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunctionName;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionId;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.VariableReference;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Enumeration;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * What Spark 4 does in its own way. Each line of releases compiles against a class of this name.
 */
public final class LineShim {
  /** A constant, so that the check of the version loads none of Catalyst's classes. */
  static final String RELEASES = "4.0 4.1 4.2 4.3";

  private LineShim() {}

  /** Spark's patterns are a closed set, so our calls borrow one that other queries seldom have. */
  public static Enumeration.Value callPattern() {
    return TreePattern.SQL_SCALAR_FUNCTION();
  }

  public static Optional<DataType> variantType() {
    return Optional.of(DataTypes.VariantType);
  }

  /** Takes a geometry or a geography, which Spark has from 4.1. */
  public static Optional<DataType> geospatialType(Type type) {
    return SparkVersion.isBefore41() ? Optional.empty() : GeospatialTypes.toSpark(type);
  }

  public static Optional<Type> fromGeospatialType(DataType type) {
    return SparkVersion.isBefore41() ? Optional.empty() : GeospatialTypes.fromSpark(type);
  }

  /** Adds a rule that runs before Spark rejects the functions that it does not know. */
  public static void injectBeforeLookup(
      SparkSessionExtensions extensions, Function1<SparkSession, Rule<LogicalPlan>> rule) {
    extensions.injectHintResolutionRule(rule);
  }

  /**
   * Adds that rule to an analyzer that lacks it. Before Spark 4.2, a session with Hive support
   * leaves out the hint rules of extensions.
   */
  public static <R extends Rule<LogicalPlan>> void ensureBeforeLookup(
      Analyzer analyzer, Class<R> kind, Supplier<R> rule) {
    Seq<Rule<LogicalPlan>> rules = analyzer.hintResolutionRules();
    if (!rules.exists(kind::isInstance)) {
      Reflection.setField(
          Analyzer.class, analyzer, "hintResolutionRules", rules.appended(rule.get()));
    }
  }

  public static LocalRelation localRelation(List<Attribute> columns, List<InternalRow> rows) {
    return new LocalRelation(Scala.seq(columns), Scala.seq(rows), false, Option.empty());
  }

  /** Calls a built-in function by another name, which it gets among Spark's internal functions. */
  static Expression callBuiltInAs(String alias, UnresolvedFunction call, SparkSession session) {
    FunctionIdentifier name = FunctionIdentifier.apply(call.nameParts().head());
    FunctionRegistry$.MODULE$
        .internal()
        .registerFunction(
            FunctionIdentifier.apply(alias),
            FunctionRegistry.builtin().lookupFunction(name).get(),
            FunctionRegistry.builtin().lookupFunctionBuilder(name).get());
    int isInternal = 6;
    return Reflection.copyWith(NodeShim.withName(call, List.of(alias)), isInternal, true);
  }

  /** Whether what is being analyzed belongs to a function made by Spark's own CREATE FUNCTION. */
  public static boolean isInSparksOwnFunction() {
    return SQLFunctionContext.get().nestedSQLFunctionDepth() > 0;
  }

  /** Whether a call is of one of the functions that only Spark's own code can name. */
  public static boolean isInternal(UnresolvedFunction call) {
    return call.isInternal();
  }

  public static boolean hasWithinGroup(UnresolvedFunction call) {
    return call.orderingWithinGroup().nonEmpty();
  }

  /** Whether a statement's namespace is left out, and so is the current one. */
  public static boolean isCurrentNamespace(LogicalPlan namespace) {
    return namespace instanceof CurrentNamespace$;
  }

  /** Whether a plan is one by which {@code spark.catalog} asks about a function. */
  public static boolean isQuestionAboutFunction(LogicalPlan plan) {
    return plan instanceof UnresolvedFunctionName;
  }

  /** The plan that answers such a question, for a function that exists. */
  public static LogicalPlan answerAboutFunction(
      LogicalPlan question, FunctionCatalog catalog, Identifier name, UnboundFunction function) {
    return new ResolvedPersistentFunc(catalog, name, function);
  }

  /** Whether a window's input may have an outer reference. */
  public static boolean correlatesWindows() {
    return true;
  }

  /** Whether a correlated scalar subquery may have any shape, since its join counts the rows. */
  public static boolean hasSingleJoin() {
    return true;
  }

  /** Whether the COUNT bug is mended below the top of a scalar subquery. */
  public static boolean mendsBuriedAggregates() {
    return true;
  }

  /** Whether IN and EXISTS are decorrelated as scalar and lateral subqueries are. */
  public static boolean decorrelatesPredicateSubqueries() {
    return true;
  }

  /** Whether an expression is null whenever one of its children is. */
  public static boolean isNullIntolerant(Expression node) {
    return node.nullIntolerant();
  }

  public static boolean isSessionVariable(Expression node) {
    return node instanceof VariableReference;
  }

  /** A function that gives the common expressions of one tree new IDs, node by node. */
  public static UnaryOperator<Expression> renumberingCommonExpressions() {
    Map<CommonExpressionId, CommonExpressionId> ids = new HashMap<>();
    UnaryOperator<CommonExpressionId> fresh =
        id ->
            ids.computeIfAbsent(
                id, old -> new CommonExpressionId(CommonExpressionId.newId(), false));
    return node -> {
      if (node instanceof CommonExpressionRef reference) {
        return new CommonExpressionRef(
            fresh.apply(reference.id()), reference.dataType(), reference.nullable());
      }
      return node instanceof CommonExpressionDef definition
          ? new CommonExpressionDef(definition.child(), fresh.apply(definition.id()))
          : node;
    };
  }

  /** Whether a node is a value of a {@code With} that Spark may compute in a projection below. */
  public static boolean isCommonExpression(Expression node) {
    return node instanceof CommonExpressionDef shared
        && !(shared.child() instanceof Attribute)
        && !shared.child().foldable();
  }

  /** Whether a node reads a value of the {@code With} around it. */
  public static boolean isCommonExpressionRef(Expression node) {
    return node instanceof CommonExpressionRef;
  }
}
