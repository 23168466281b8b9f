package dev.icebergudf.spark.body;

import dev.icebergudf.engine.BodyChecks;
import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalog.QualifiedName;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.Branches;
import dev.icebergudf.spark.expression.OuterParameters;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.type.Casts;
import dev.icebergudf.spark.type.SparkTypes;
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
import org.apache.spark.sql.catalyst.expressions.Literal;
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

/**
 * Expands the calls of table functions. Their bodies are analyzed anew, as views are.
 *
 * <pre>
 * f(t.x)  =>  SubqueryAlias f
 *             +- Project the declared names and types
 *                +- Filter outer(t.x) IS NOT NULL, for return-null
 *                   +- body, which reads outer(t.x)
 * </pre>
 */
public record TableExpander(ResolvedCall call, QueryExpansion expansion) {
  public static LogicalPlan expand(ResolvedCall call, QueryExpansion expansion) {
    LogicalPlan rows =
        expansion.metered(call, new TableExpander(call, expansion)::unnamed, Trees::size);
    Overload overload = call.overload();
    List<String> name = new QualifiedName(overload.catalog(), overload.identifier()).parts();
    return SubqueryAlias$.MODULE$.apply(Scala.seq(name), rows);
  }

  private LogicalPlan unnamed() {
    ConstantArguments known =
        ConstantArguments.of(
            call,
            argument -> isRepeatable(argument) && !Trees.contains(argument, OuterReference.class));
    Map<Integer, Expression> constants = known.byPosition();
    // Along a chain of bodies, a constant that cannot be folded may multiply at each level.
    constants.values().forEach(constant -> expansion.meter().countNodes(Trees.size(constant)));
    if (call.overload().returnsNullOnNullInput()
        && constants.values().stream().anyMatch(TableExpander::isNull)) {
      List<Attribute> columns =
          Stream.of(declared())
              .map(field -> Nodes.attribute(field.name(), field.dataType()))
              .toList();
      return LineShim.localRelation(columns, List.of());
    }
    return known.expand(each -> each.restore(rows(each.byPosition())), expansion.meter());
  }

  private LogicalPlan rows(Map<Integer, Expression> constants) {
    BodyScope scope = new BodyScope(call, constants, expansion);
    SortedMap<Integer, Attribute> parameters = scope.parameters().columns();
    List<Expression> inputs = new ArrayList<>(constants.values());
    if (parameters.isEmpty()) {
      LogicalPlan body = BodyAnalyzer.analyze(call, scope, expansion, BodyParser::table);
      return asDeclared(body, body, inputs);
    }

    LogicalPlan analyzed =
        BodyAnalyzer.analyze(
            call,
            scope,
            expansion,
            parser -> lateral(scope.parameters().relation(), parser.table()));
    LateralJoin join = (LateralJoin) analyzed;
    Map<ExprId, Expression> values = new HashMap<>();
    parameters.forEach(
        (position, column) -> values.put(column.exprId(), call.arguments().get(position)));
    if (values.values().stream().allMatch(TableExpander::isRepeatable)) {
      LogicalPlan body = OuterParameters.replace(join.right().plan(), values);

      inputs.addAll(values.values());
      return asDeclared(body, body, inputs);
    }

    // Arguments that cannot be repeated are computed once, in a row that the body is joined to.
    List<Alias> row =
        parameters.entrySet().stream()
            .map(
                each ->
                    Nodes.alias(
                        call.arguments().get(each.getKey()),
                        each.getValue().name(),
                        each.getValue().exprId()))
            .toList();
    inputs.addAll(parameters.values());
    LogicalPlan joined =
        join.withNewChildren(Scala.seq(List.of(Nodes.project(row, new OneRowRelation()))));
    return asDeclared(joined, join.right().plan(), inputs);
  }

  /** The body's columns, read from a plan, under the declared names, types and null handling. */
  private LogicalPlan asDeclared(LogicalPlan plan, LogicalPlan body, List<Expression> inputs) {
    Overload overload = call.overload();
    StructField[] declared = declared();
    List<Attribute> actual = Scala.list(body.output());
    BodyChecks.checkColumns(overload, actual.stream().map(Attribute::name).toList());
    List<Alias> columns = new ArrayList<>();
    for (int i = 0; i < declared.length; i++) {
      Expression value = Casts.result(actual.get(i), overload, CastTarget.column(overload, i));
      columns.add(Nodes.alias(value, declared[i].name()));
    }
    boolean isStrict = overload.returnsNullOnNullInput() && !inputs.isEmpty();
    return Nodes.project(columns, isStrict ? new Filter(Branches.noneIsNull(inputs), plan) : plan);
  }

  private StructField[] declared() {
    return ((StructType) SparkTypes.toSpark(call.overload().definition().returnType())).fields();
  }

  private static LogicalPlan lateral(LogicalPlan parameters, LogicalPlan body) {
    return Nodes.lateralJoin(parameters, body, Inner$.MODULE$, Option.empty());
  }

  /** Whether an argument may stand in each place that names its parameter. */
  private static boolean isRepeatable(Expression argument) {
    return argument.deterministic()
        && !argument.exists(
            node ->
                node instanceof PlanExpression<?>
                    || node instanceof SubqueryScalar
                    || node instanceof UserDefinedExpression);
  }

  private static boolean isNull(Expression constant) {
    return constant instanceof Literal literal && literal.value() == null;
  }
}
