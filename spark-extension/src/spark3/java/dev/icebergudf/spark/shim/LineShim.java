package dev.icebergudf.spark.shim;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedPersistentFunc;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunctionName;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedNamespace;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import scala.Enumeration;
import scala.Function1;

/**
 * What Spark 3.5 does in its own way. The class of this name for Spark 4 says what each method is
 * for.
 */
public final class LineShim {
  /** A constant, so that the check of the version loads none of Catalyst's classes. */
  static final String RELEASES = "3.5";

  /** It is nested in a Scala package object, where Java cannot name it. */
  private static final Class<?> NULL_INTOLERANT =
      Stream.of(Cast.class.getInterfaces())
          .filter(type -> type.getName().endsWith("$NullIntolerant"))
          .findAny()
          .orElseThrow();

  private LineShim() {}

  /** Only pandas on Spark has this pattern, and its one rule checks the node's class too. */
  public static Enumeration.Value callPattern() {
    return TreePattern.DISTRIBUTED_SEQUENCE_ID();
  }

  public static Optional<DataType> variantType() {
    return Optional.empty();
  }

  public static Optional<DataType> geospatialType(Type type) {
    return Optional.empty();
  }

  public static Optional<Type> fromGeospatialType(DataType type) {
    return Optional.empty();
  }

  /** An extension cannot add such a rule, so {@link #ensureBeforeLookup} does it all. */
  public static void injectBeforeLookup(
      SparkSessionExtensions extensions, Function1<SparkSession, Rule<LogicalPlan>> rule) {}

  /** The analyzer reads this field anew for each plan. */
  public static <R extends Rule<LogicalPlan>> void ensureBeforeLookup(
      Analyzer analyzer, Class<R> kind, Supplier<R> rule) {
    if (!(analyzer.LookupFunctions() instanceof RuleThenLookup)) {
      Reflection.setField(
          Analyzer.class,
          analyzer,
          "LookupFunctions$module",
          new RuleThenLookup(analyzer, rule.get()));
    }
  }

  public static LocalRelation localRelation(List<Attribute> columns, List<InternalRow> rows) {
    return new LocalRelation(Scala.seq(columns), Scala.seq(rows), false);
  }

  /**
   * There are no internal functions, so the name is that of a temporary one which the body may see.
   */
  static Expression callBuiltInAs(String alias, UnresolvedFunction call, SparkSession session) {
    FunctionIdentifier name = FunctionIdentifier.apply(call.nameParts().head());
    session
        .sessionState()
        .functionRegistry()
        .registerFunction(
            FunctionIdentifier.apply(alias),
            FunctionRegistry.builtin().lookupFunction(name).get(),
            FunctionRegistry.builtin().lookupFunctionBuilder(name).get());
    AnalysisContext.get().referredTempFunctionNames().add(alias);
    return NodeShim.withName(call, List.of(alias));
  }

  public static boolean isInSparksOwnFunction() {
    return false;
  }

  public static boolean isInternal(UnresolvedFunction call) {
    return false;
  }

  public static boolean hasWithinGroup(UnresolvedFunction call) {
    return false;
  }

  public static boolean isCurrentNamespace(LogicalPlan namespace) {
    return namespace instanceof UnresolvedNamespace name && name.multipartIdentifier().isEmpty();
  }

  /** {@code functionExists} resolves a bare identifier, and asks the catalog that it gets. */
  public static boolean isQuestionAboutFunction(LogicalPlan plan) {
    return plan instanceof UnresolvedFunctionName || plan instanceof UnresolvedIdentifier;
  }

  public static LogicalPlan answerAboutFunction(
      LogicalPlan question, FunctionCatalog catalog, Identifier name, UnboundFunction function) {
    return question instanceof UnresolvedIdentifier
        ? new ResolvedIdentifier(catalog, name)
        : new ResolvedPersistentFunc(catalog, name, function);
  }

  public static boolean correlatesWindows() {
    return false;
  }

  public static boolean hasSingleJoin() {
    return false;
  }

  public static boolean mendsBuriedAggregates() {
    return false;
  }

  public static boolean decorrelatesPredicateSubqueries() {
    return false;
  }

  public static boolean isNullIntolerant(Expression node) {
    return NULL_INTOLERANT.isInstance(node);
  }

  public static boolean isSessionVariable(Expression node) {
    return false;
  }

  public static UnaryOperator<Expression> renumberingCommonExpressions() {
    return UnaryOperator.identity();
  }

  /** Takes the place of the rule in which Spark rejects the functions that it does not know. */
  private static final class RuleThenLookup extends Analyzer.LookupFunctions$ {
    private final Rule<LogicalPlan> rule;

    RuleThenLookup(Analyzer analyzer, Rule<LogicalPlan> rule) {
      analyzer.super();
      this.rule = rule;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      return super.apply(rule.apply(plan));
    }
  }

  /** Spark 3.5 has no {@code With} expression. */
  public static boolean isCommonExpression(Expression node) {
    return false;
  }

  public static boolean isCommonExpressionRef(Expression node) {
    return false;
  }
}
