package dev.icebergudf.spark;

import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;
import scala.Option;
import scala.collection.immutable.Seq;

/** Closes the two gaps through which the caller's session could still reach into a view's scope. */
final class BodyNames {
  private static final Seq<Enumeration.Value> NAMES =
      Trees.seq(List.of(TreePattern.UNRESOLVED_RELATION(), TreePattern.UNRESOLVED_FUNCTION()));

  private BodyNames() {}

  static LogicalPlan isolate(LogicalPlan body, SparkSession session, FunctionNames names) {
    return Trees.resolveUp(
        body,
        NAMES,
        operator -> {
          if (operator instanceof UnresolvedRelation table) {
            // Iceberg would look for a view of a short name in the caller's namespace.
            List<String> name = names.expand(Trees.list(table.multipartIdentifier()));
            return Trees.copyWith(operator, 0, Trees.seq(name));
          }
          return operator.mapExpressions(
              expression ->
                  Trees.transformUp(
                      expression,
                      TreePattern.UNRESOLVED_FUNCTION(),
                      node ->
                          node instanceof UnresolvedFunction call
                              ? unshadow(call, session)
                              : node));
        });
  }

  /**
   * Before Spark 4.2, a temporary function with a built-in's name overwrites it in the session,
   * even for views. The original is then called through the registry of internal functions.
   */
  private static Expression unshadow(UnresolvedFunction call, SparkSession session) {
    if (!SparkVersion.isBefore42() || call.nameParts().size() > 1) {
      return call;
    }
    var name = org.apache.spark.sql.catalyst.FunctionIdentifier.apply(call.nameParts().head());
    Option<ExpressionInfo> builtIn = FunctionRegistry.builtin().lookupFunction(name);
    if (builtIn.isEmpty()
        || builtIn.equals(session.sessionState().functionRegistry().lookupFunction(name))) {
      return call;
    }
    String original = "built-in " + name.funcName();
    FunctionRegistry$.MODULE$
        .internal()
        .registerFunction(
            org.apache.spark.sql.catalyst.FunctionIdentifier.apply(original),
            builtIn.get(),
            FunctionRegistry.builtin().lookupFunctionBuilder(name).get());
    Expression renamed = Trees.<Expression>copyWith(call, 0, Trees.seq(List.of(original)));
    return Trees.copyWith(renamed, 6, true);
  }
}
