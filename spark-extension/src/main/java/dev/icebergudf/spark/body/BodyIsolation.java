package dev.icebergudf.spark.body;

import dev.icebergudf.spark.catalog.NameQualifier;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.NodeShim;
import dev.icebergudf.spark.shim.SessionShim;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/** Closes the two gaps through which the caller's session could still reach into a view's scope. */
public final class BodyIsolation {
  private static final Seq<Enumeration.Value> NAMES =
      Scala.seq(List.of(TreePattern.UNRESOLVED_RELATION(), TreePattern.UNRESOLVED_FUNCTION()));

  private BodyIsolation() {}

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
          return operator.mapExpressions(
              expression ->
                  Trees.transformUp(
                      expression,
                      TreePattern.UNRESOLVED_FUNCTION(),
                      node ->
                          node instanceof UnresolvedFunction call
                              ? SessionShim.unshadow(call, session)
                              : node));
        });
  }
}
