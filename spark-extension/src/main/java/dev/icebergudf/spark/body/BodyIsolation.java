package dev.icebergudf.spark.body;

import dev.icebergudf.engine.BodyChecks;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalog.NameQualifier;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.NodeShim;
import dev.icebergudf.spark.shim.SessionShim;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;

/** Closes the gaps through which the caller's session could still reach into a view's scope. */
public final class BodyIsolation {
  private static final List<Enumeration.Value> NAMES =
      List.of(TreePattern.UNRESOLVED_RELATION(), TreePattern.UNRESOLVED_FUNCTION());

  /** By name, since the last is in the newest releases only. */
  private static final Set<String> CALLERS_NAMES =
      Set.of("CurrentCatalog", "CurrentDatabase", "CurrentPath");

  private BodyIsolation() {}

  /** Refuses an analyzed body whose own text asks where its caller is. An argument may ask. */
  static void checkIndependent(LogicalPlan body, Overload overload) {
    Predicate<Expression> asks =
        node ->
            CALLERS_NAMES.contains(node.getClass().getSimpleName())
                && node.origin().objectName().contains(overload.name());
    if (body.containsPattern(TreePattern.CURRENT_LIKE()) && SubqueryScalar.count(body, asks) > 0) {
      throw BodyChecks.readsCallersNames(overload);
    }
  }

  public static LogicalPlan isolate(LogicalPlan body, SparkSession session, NameQualifier names) {
    return Trees.resolveUp(
        body,
        NAMES,
        operator -> {
          if (operator instanceof UnresolvedRelation table) {
            // Iceberg would look for a view of a short name in the caller's namespace.
            List<String> name = names.expandTableInBody(Scala.list(table.multipartIdentifier()));
            return NodeShim.withName(table, name);
          }
          return Trees.transformExpressionsUp(
              operator,
              TreePattern.UNRESOLVED_FUNCTION(),
              node ->
                  node instanceof UnresolvedFunction call
                      ? SessionShim.unshadow(call, session)
                      : node);
        });
  }
}
