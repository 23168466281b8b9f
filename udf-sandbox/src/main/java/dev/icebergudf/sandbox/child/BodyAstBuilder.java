package dev.icebergudf.sandbox.child;

import static dev.icebergudf.sandbox.child.Placeholders.list;
import static dev.icebergudf.sandbox.child.Placeholders.seq;

import dev.icebergudf.sandbox.plan.SparkBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistryBase;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedInlineTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;
import org.apache.spark.sql.types.DataType;
import scala.Option;
import scala.collection.immutable.Seq;

/** Builds a body's tree, with {@link Placeholders} for the calls of functions that Spark lacks. */
final class BodyAstBuilder extends SparkSqlAstBuilder {
  private final SparkBody body;
  private final List<List<String>> tableNames = new ArrayList<>();

  BodyAstBuilder(SparkBody body) {
    this.body = body;
  }

  /** The names of tables, views and CTEs as written, in lists that need no Scala to be read. */
  List<List<String>> tableNames() {
    return tableNames;
  }

  @Override
  public LogicalPlan visitTableName(SqlBaseParser.TableNameContext context) {
    LogicalPlan plan = super.visitTableName(context);
    list(plan.collectLeaves()).stream()
        .filter(UnresolvedRelation.class::isInstance)
        .forEach(
            leaf ->
                tableNames.add(
                    List.copyOf(list(((UnresolvedRelation) leaf).multipartIdentifier()))));
    return plan;
  }

  @Override
  public Expression visitFunctionCall(SqlBaseParser.FunctionCallContext context) {
    Expression built = super.visitFunctionCall(context);
    return built instanceof UnresolvedFunction call
            && !isBuiltIn(list(call.nameParts()), FunctionRegistry$.MODULE$.builtin())
        ? placeholder(
            context,
            isInTableKeyword(context) ? Placeholders.TABLE_CALL : Placeholders.CALL,
            list(call.nameParts()),
            list(call.arguments()))
        : built;
  }

  /** Spark 4.1 refuses a table function's name of several parts, so it is shown the last alone. */
  @Override
  public Seq<String> getFunctionMultiparts(SqlBaseParser.FunctionNameContext context) {
    Seq<String> name = super.getFunctionMultiparts(context);
    return context.getParent() instanceof SqlBaseParser.FunctionTableContext
        ? seq(List.of(name.last()))
        : name;
  }

  /** A table function of the library becomes {@code inline} of a call that gives its rows. */
  @Override
  public LogicalPlan visitTableValuedFunction(SqlBaseParser.TableValuedFunctionContext context) {
    SqlBaseParser.FunctionTableContext written = context.functionTable();
    List<String> name = list(super.getFunctionMultiparts(written.functionName()));
    LogicalPlan built = super.visitTableValuedFunction(context);
    if (isBuiltIn(name, TableFunctionRegistry$.MODULE$.builtin())) {
      return built;
    }
    return replaceLeaf(
        built,
        leaf -> {
          if (!(leaf instanceof UnresolvedTableValuedFunction function)) {
            return leaf;
          }
          List<Expression> arguments = list(function.functionArgs());
          List<Expression> rows =
              isTableKeyword(written)
                  ? arguments
                  : List.of(placeholder(written, Placeholders.TABLE_CALL, name, arguments));
          return new UnresolvedTableValuedFunction(seq(List.of("inline")), seq(rows), false);
        });
  }

  /** Spark evaluates the rows of VALUES as it analyzes them, which it does not do for a union. */
  @Override
  public LogicalPlan visitInlineTable(SqlBaseParser.InlineTableContext context) {
    return replaceLeaf(
        super.visitInlineTable(context),
        leaf -> leaf instanceof UnresolvedInlineTable values ? asUnion(values) : leaf);
  }

  private static LogicalPlan asUnion(UnresolvedInlineTable values) {
    List<String> names = list(values.names());
    List<LogicalPlan> rows = new ArrayList<>();
    for (Seq<Expression> row : list(values.rows())) {
      if (row.size() != names.size()) {
        return values; // For Spark to refuse.
      }
      List<NamedExpression> columns =
          IntStream.range(0, names.size())
              .mapToObj(i -> alias(row.apply(i), names.get(i)))
              .toList();
      rows.add(new Project(seq(columns), new OneRowRelation()));
    }
    return rows.size() == 1 ? rows.get(0) : new Union(seq(rows), false, false);
  }

  static NamedExpression alias(Expression value, String name) {
    return new Alias(
        value, name, NamedExpression.newExprId(), seq(List.of()), Option.empty(), seq(List.of()));
  }

  private Expression placeholder(
      ParserRuleContext context, String kind, List<String> name, List<Expression> arguments) {
    int offset = body.sql().offsetByCodePoints(0, context.getStart().getStartIndex());
    Optional<DataType> type =
        Optional.ofNullable(body.callTypes().get(offset)).map(DataType::fromDDL);
    return ParserUtils.withOrigin(
        context, Option.empty(), () -> Placeholders.call(kind, name, arguments, type));
  }

  private static boolean isBuiltIn(List<String> name, FunctionRegistryBase<?> registry) {
    return name.size() == 1 && registry.functionExists(FunctionIdentifier.apply(name.get(0)));
  }

  /** Spark parses {@code FROM TABLE(f(x))} as a call of a table function that is named TABLE. */
  private static boolean isTableKeyword(SqlBaseParser.FunctionTableContext call) {
    return call.functionName().getText().equalsIgnoreCase("table");
  }

  private static boolean isInTableKeyword(ParserRuleContext call) {
    ParserRuleContext parent = call.getParent();
    while (parent != null && parent.getChildCount() == 1) {
      parent = parent.getParent();
    }
    return parent instanceof SqlBaseParser.FunctionTableContext table && isTableKeyword(table);
  }

  private static LogicalPlan replaceLeaf(LogicalPlan plan, UnaryOperator<LogicalPlan> replace) {
    return plan.children().isEmpty()
        ? CurrentOrigin.withOrigin(plan.origin(), () -> replace.apply(plan))
        : plan.mapChildren(child -> replaceLeaf(child, replace));
  }
}
