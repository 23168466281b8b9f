package dev.icebergudf.spark;

import dev.icebergudf.resolve.Overload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LateralSubquery;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Seq;

/** Expands the calls of table functions. Their bodies are analyzed anew, as views are. */
final class TableCalls {
  /** Along a chain of bodies, arguments that repeat their parameters multiply at each level. */
  private static final int MAX_ARGUMENT_NODES = 10_000;

  private TableCalls() {}

  static LogicalPlan expand(Call call, Query query) {
    Overload overload = call.overload();
    StructField[] declared = ((StructType) call.returnType()).fields();
    Map<Integer, Expression> constants =
        call.constants(
            argument -> isRepeatable(argument) && !Trees.contains(argument, OuterReference.class));
    constants.values().forEach(constant -> checkGrowth(overload, Trees.size(constant)));
    LogicalPlan rows;
    if (overload.returnsNullOnNullInput()
        && constants.values().stream().anyMatch(TableCalls::isNull)) {
      var unused = overload.body(); // A missing dialect is an error whatever the arguments are.
      List<Attribute> columns =
          Stream.of(declared)
              .map(field -> Trees.attribute(field.name(), field.dataType()))
              .toList();
      rows = Trees.relation(columns, List.of());
    } else {
      rows = rows(call, constants, query, declared);
    }
    List<String> name = new QualifiedName(overload.catalog(), overload.identifier()).parts();
    return SubqueryAlias$.MODULE$.apply(Trees.seq(name), rows);
  }

  private static LogicalPlan rows(
      Call call, Map<Integer, Expression> constants, Query query, StructField[] declared) {
    Overload overload = call.overload();
    BodyScope scope = new BodyScope(call, constants, query);
    SortedMap<Integer, Attribute> parameters = scope.parameters().columns();
    List<Expression> inputs = new ArrayList<>(constants.values());
    if (parameters.isEmpty()) {
      LogicalPlan body =
          BodyAnalyzer.analyze(overload, scope, query, () -> BodyParser.table(overload));
      return asDeclared(call, body, body, inputs, declared);
    }

    LogicalPlan analyzed =
        BodyAnalyzer.analyze(
            overload,
            scope,
            query,
            () -> lateral(scope.parameters().relation(), BodyParser.table(overload)));
    LateralJoin join = (LateralJoin) analyzed;
    Map<ExprId, Expression> values = new HashMap<>();
    parameters.forEach(
        (position, column) -> values.put(column.exprId(), call.arguments().get(position)));
    if (values.values().stream().allMatch(TableCalls::isRepeatable)) {
      LogicalPlan body = OuterParameters.replace(join.right().plan(), values);
      checkGrowth(overload, Trees.size(body) - Trees.size(join.right().plan()));
      inputs.addAll(values.values());
      return asDeclared(call, body, body, inputs, declared);
    }

    // Arguments that cannot be repeated are computed once, in a row that the body is joined to.
    List<Alias> row =
        parameters.entrySet().stream()
            .map(
                each ->
                    Trees.alias(
                        call.arguments().get(each.getKey()),
                        each.getValue().name(),
                        each.getValue().exprId()))
            .toList();
    inputs.addAll(parameters.values());
    LogicalPlan joined =
        join.withNewChildren(Trees.seq(List.of(Trees.project(row, new OneRowRelation()))));
    return asDeclared(call, joined, join.right().plan(), inputs, declared);
  }

  /** The body's columns, read from a plan, under the declared names, types and null handling. */
  private static LogicalPlan asDeclared(
      Call call,
      LogicalPlan plan,
      LogicalPlan body,
      List<Expression> inputs,
      StructField[] declared) {
    List<Attribute> actual = Trees.list(body.output());
    if (actual.size() != declared.length) {
      throw call.overload()
          .invalidBody(
              "its body gives %d columns, and it declares %d"
                  .formatted(actual.size(), declared.length));
    }
    List<Alias> columns = new ArrayList<>();
    for (int i = 0; i < declared.length; i++) {
      columns.add(
          Trees.alias(call.castResult(actual.get(i), declared[i].dataType()), declared[i].name()));
    }
    boolean isStrict = call.overload().returnsNullOnNullInput() && !inputs.isEmpty();
    return Trees.project(columns, isStrict ? new Filter(Branches.noneIsNull(inputs), plan) : plan);
  }

  private static void checkGrowth(Overload overload, int nodes) {
    if (nodes > MAX_ARGUMENT_NODES) {
      throw overload.unsupported(
          "written out, its arguments have more than " + MAX_ARGUMENT_NODES + " nodes");
    }
  }

  private static LogicalPlan lateral(LogicalPlan parameters, LogicalPlan body) {
    Seq<Expression> none = Trees.seq(List.of());
    LateralSubquery subquery =
        new LateralSubquery(body, none, NamedExpression.newExprId(), none, Option.empty());
    return new LateralJoin(parameters, subquery, Inner$.MODULE$, Option.empty());
  }

  /** Whether an argument may stand in each place that names its parameter. */
  private static boolean isRepeatable(Expression argument) {
    return argument.deterministic()
        && !argument.exists(
            node ->
                node instanceof PlanExpression<?>
                    || node instanceof QueryCall
                    || node instanceof UserDefinedExpression);
  }

  private static boolean isNull(Expression constant) {
    return constant instanceof Literal literal && literal.value() == null;
  }
}
