package dev.icebergudf.spark.rule;

import com.google.common.collect.Streams;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.SubqueryScalar;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.UnresolvedInlineTable;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Union;

/** Spark evaluates VALUES while it plans, and refuses whatever it cannot evaluate then. */
final class InlineTables {
  private InlineTables() {}

  /**
   * Makes a union of a VALUES that holds a call or an argument that is no constant.
   *
   * <pre>
   * VALUES (f(p)), (2)  =>  Union
   *                         :- Project f(p)
   *                         +- Project 2
   * </pre>
   */
  static LogicalPlan defer(LogicalPlan operator) {
    return operator instanceof UnresolvedInlineTable values
            && values.expressions().exists(InlineTables::isKnownOnlyAtRunTime)
        ? asUnion(values)
        : operator;
  }

  private static boolean isKnownOnlyAtRunTime(Expression node) {
    if (node instanceof BoundScalar
        || node instanceof SubqueryScalar
        || node instanceof ArgumentVariable) {
      return !node.foldable();
    }
    return node.children().exists(InlineTables::isKnownOnlyAtRunTime);
  }

  private static LogicalPlan asUnion(UnresolvedInlineTable values) {
    List<String> names = Scala.list(values.names());
    List<LogicalPlan> rows = new ArrayList<>();
    for (scala.collection.Seq<Expression> row : Scala.list(values.rows())) {
      if (row.size() != names.size()) {
        return values; // For Spark to refuse.
      }
      List<Alias> columns =
          Streams.zip(Scala.list(row).stream(), names.stream(), Nodes::alias).toList();
      rows.add(Nodes.project(columns, new OneRowRelation()));
    }
    return rows.size() == 1 ? rows.get(0) : new Union(Scala.seq(rows), false, false);
  }
}
