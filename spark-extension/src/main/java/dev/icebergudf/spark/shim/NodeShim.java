package dev.icebergudf.spark.shim;

import com.google.common.base.Verify;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Makes, reads and copies the case classes that gain or change arguments between releases. No one
 * call of their constructors would link to all, so the arguments go by position.
 */
public final class NodeShim {
  private NodeShim() {}

  public static LogicalPlan withName(UnresolvedRelation table, List<String> name) {
    return Reflection.<LogicalPlan>copyWith(table, 0, Scala.seq(name));
  }

  public static LogicalPlan withName(UnresolvedTableValuedFunction call, List<String> name) {
    return Reflection.<LogicalPlan>copyWith(call, 0, Scala.seq(name));
  }

  /** A call in FROM with the name and the arguments of a call in an expression. */
  public static LogicalPlan withCall(UnresolvedTableValuedFunction table, UnresolvedFunction call) {
    return Reflection.copyWith(withName(table, Scala.list(call.nameParts())), 1, call.arguments());
  }

  static Expression withName(UnresolvedFunction call, List<String> name) {
    return Reflection.<Expression>copyWith(call, 0, Scala.seq(name));
  }

  public static LogicalPlan withCondition(Join join, Optional<Expression> condition) {
    return Reflection.<LogicalPlan>copyWith(join, 3, Option.apply(condition.orElse(null)));
  }

  public static LogicalPlan aggregate(
      List<Expression> groups, List<NamedExpression> results, LogicalPlan input) {
    return Reflection.create(
        Aggregate.class, Map.of(0, Scala.seq(groups), 1, Scala.seq(results), 2, input));
  }

  /** A window of one function over all the rows. */
  public static LogicalPlan window(Alias function, List<SortOrder> order, LogicalPlan input) {
    return Reflection.create(
        Window.class,
        Map.of(
            0, Scala.seq(List.of(function)), 1, Scala.emptySeq(), 2, Scala.seq(order), 3, input));
  }

  public static LogicalPlan withPartitions(Window window, List<Expression> partitions) {
    return Reflection.<LogicalPlan>copyWith(window, 1, Scala.seq(partitions));
  }

  /** A subquery as the parser makes it, before its outer references are known. */
  public static Expression unresolvedSubquery(LogicalPlan query) {
    return Reflection.create(ScalarSubquery.class, Map.of(0, query));
  }

  public static Expression scalarSubquery(LogicalPlan query) {
    return withOuterReferences(unresolvedSubquery(query));
  }

  public static Expression exists(LogicalPlan query) {
    return withOuterReferences(Reflection.create(Exists.class, Map.of(0, query)));
  }

  /** A subquery with its plan's outer references as its children. Any other node stays as it is. */
  public static Expression withOuterReferences(Expression node) {
    return node instanceof SubqueryExpression subquery
        ? withCorrelatedPlan(subquery, subquery.plan())
        : node;
  }

  /** Tells Spark 4 that a subquery has one row at most, which lets it choose any kind of join. */
  public static Expression withoutSingleJoin(ScalarSubquery subquery) {
    return Reflection.<Expression>copyWith(subquery, 6, Option.apply(false));
  }

  /**
   * A DELETE, UPDATE or MERGE with another condition for the files that it reads, or with none.
   * That is its only optional expression.
   */
  public static LogicalPlan withRuntimeFilter(
      LogicalPlan write, Function<Expression, Optional<Expression>> change) {
    for (int i = 0; i < write.productArity(); i++) {
      if (write.productElement(i) instanceof Option<?> option
          && option.isDefined()
          && option.get() instanceof Expression filter) {
        Optional<Expression> changed = change.apply(filter);
        return changed.equals(Optional.of(filter))
            ? write
            : Reflection.copyWith(write, i, Option.apply(changed.orElse(null)));
      }
    }
    return write;
  }

  public static LogicalPlan withResults(Aggregate aggregate, List<NamedExpression> results) {
    return Reflection.<LogicalPlan>copyWith(aggregate, 1, Scala.seq(results));
  }

  /** A subquery of another plan, and with that plan's outer references as its children. */
  public static Expression withCorrelatedPlan(SubqueryExpression subquery, LogicalPlan plan) {
    return Reflection.<Expression>copyWith(
        subquery.withNewPlan(plan), 1, SubExprUtils.getOuterReferences(plan));
  }

  /** Whether a call says IGNORE NULLS, which is a boolean until Spark 4.1 and an option after. */
  public static boolean ignoresNulls(UnresolvedFunction call) {
    return List.of(true, Option.apply(true)).contains(call.productElement(4));
  }

  /** A view of nothing. Spark opens a scope of names for a view's description and nothing else. */
  public static CatalogTable viewIn(String catalog, List<String> namespace) {
    CatalogTable view =
        Reflection.create(
            CatalogTable.class,
            Map.of(
                0, TableIdentifier.apply("function"),
                1, CatalogTableType.VIEW(),
                2, CatalogStorageFormat.empty(),
                3, new StructType(),
                11, CatalogTable.catalogAndNamespaceToProps(catalog, Scala.seq(namespace))));
    Verify.verify(view.viewCatalogAndNamespace().nonEmpty(), "CatalogTable has changed");
    return view;
  }

  /** The origin that makes Spark say whose text it quotes in an error. */
  public static Origin originIn(String function) {
    return Reflection.create(
        Origin.class, Map.of(5, Option.apply("FUNCTION"), 6, Option.apply(function)));
  }

  /** The function of an origin that {@link #originIn} gave, or that the parser made from one. */
  public static Optional<String> functionOf(Origin origin) {
    return origin.objectType().contains("FUNCTION") && origin.objectName().isDefined()
        ? Optional.of(origin.objectName().get())
        : Optional.empty();
  }

  /** Spark 3.5 has no {@code withNewOuterAttrs}. They are the second argument of every subquery. */
  public static SubqueryExpression withoutOuterAttributes(SubqueryExpression subquery) {
    return (SubqueryExpression) Reflection.<Expression>copyWith(subquery, 1, Scala.emptySeq());
  }
}
