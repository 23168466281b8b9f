package dev.icebergudf.sandbox.child;

import static dev.icebergudf.sandbox.child.Placeholders.list;
import static dev.icebergudf.sandbox.child.Placeholders.seq;

import dev.icebergudf.sandbox.plan.SparkBody;
import dev.icebergudf.sandbox.plan.SparkNode;
import dev.icebergudf.sandbox.result.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedExtractValue;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Analyzes a {@link SparkBody} as the extension would, but keeps its parameters and its calls of
 * the library as {@link Placeholders}. It links to Spark 4, and no other class does until it is
 * asked.
 *
 * <p>A column wins over a parameter, and Spark alone knows where it looks for one. So the analyzer
 * runs until it is stuck, names that are left become parameters, and it runs again.
 */
final class BodyAnalysis {
  private static final Set<String> QUERY_KEYWORDS = Set.of("SELECT", "WITH");

  private final SparkBody body;
  private final Analyzer analyzer;
  private final BodyAstBuilder builder;
  private final Map<String, DataType> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Expression> untypedCalls = new ArrayList<>();
  private boolean isQuery;

  private BodyAnalysis(SparkBody body, Analyzer analyzer) {
    this.body = body;
    this.analyzer = analyzer;
    this.builder = new BodyAstBuilder(body);
    body.parameterTypes().forEach((name, type) -> parameters.put(name, DataType.fromDDL(type)));
  }

  static Result describe(SparkSession spark, String statement) {
    try {
      SparkBody body = SparkBody.ofStatement(statement);
      SparkNode tree =
          SQLConf.withExistingConf(
              settings(spark, body),
              () -> new BodyAnalysis(body, spark.sessionState().analyzer()).analyze());
      return new Result.Rows(List.of(), List.of(List.of(tree)), 0, Duration.ZERO);
    } catch (StackOverflowError e) {
      return new Result.Failure("it nests too deeply", false);
    } catch (Exception | LinkageError | AssertionError e) {
      String message =
          e instanceof AnalysisException error ? error.getSimpleMessage() : e.toString();
      return new Result.Failure(Placeholders.hide(message), !(e instanceof SparkThrowable));
    }
  }

  /**
   * Spark's defaults and the session's catalogs: nothing that a setup has SET applies in a body.
   */
  private static SQLConf settings(SparkSession spark, SparkBody body) {
    SQLConf settings = new SQLConf();
    CollectionConverters.asJava(spark.sessionState().conf().getAllConfs()).entrySet().stream()
        .filter(entry -> entry.getKey().startsWith("spark.sql.catalog."))
        .forEach(entry -> settings.setConfString(entry.getKey(), entry.getValue()));
    settings.setConfString("spark.sql.ansi.enabled", String.valueOf(body.ansi()));
    settings.setConfString("spark.sql.session.timeZone", "UTC");
    settings.setConfString("spark.sql.analyzer.maxIterations", "1000");
    settings.setConfString("spark.sql.parser.eagerEvalOfUnresolvedInlineTable", "false");
    return settings;
  }

  private SparkNode analyze() {
    LogicalPlan plan = analyzer.execute(CatalystSqlParser$.MODULE$.parse(body.sql(), this::parse));
    PlanExport export = new PlanExport(body.sql(), builder.tableNames());
    while (!plan.resolved()) {
      untypedCalls.clear();
      LogicalPlan filled = fillParameters(plan);
      if (!filled.fastEquals(plan)) {
        plan = analyzer.execute(filled);
      } else if (!untypedCalls.isEmpty()) {
        return export.root("UntypedCalls", untypedCalls);
      } else {
        analyzer.checkAnalysis(plan);
        throw new IllegalStateException("Spark neither resolves nor refuses the body");
      }
    }
    if (isQuery) {
      return export.root("Query", List.of(plan));
    }
    if (plan instanceof Project project && project.child() instanceof OneRowRelation) {
      return export.root("Expression", list(project.expressions().head().children()));
    }
    throw new IllegalArgumentException(
        "it aggregates, or uses a window or a generator, outside a query");
  }

  private LogicalPlan parse(SqlBaseParser parser) {
    CommonTokenStream tokens = (CommonTokenStream) parser.getTokenStream();
    tokens.fill();
    tokens.getTokens().stream()
        .filter(token -> token.getText().equals(";"))
        .forEach(token -> ((CommonToken) token).setChannel(Token.HIDDEN_CHANNEL));
    isQuery =
        body.isTableFunction()
            || QUERY_KEYWORDS.contains(tokens.LT(1).getText().toUpperCase(Locale.ROOT));
    if (isQuery) {
      SqlBaseParser.SingleStatementContext query = parser.singleStatement();
      return withPositions(query, () -> builder.visitSingleStatement(query));
    }
    SqlBaseParser.SingleExpressionContext text = parser.singleExpression();
    Expression value = withPositions(text, () -> builder.visitSingleExpression(text));
    return new Project(seq(List.of(BodyAstBuilder.alias(value, "result"))), new OneRowRelation());
  }

  /** Spark notes where a node starts and ends only if it is given the text. */
  private <T> T withPositions(ParserRuleContext root, Supplier<T> build) {
    return ParserUtils.withOrigin(root, Option.apply(body.sql()), build::get);
  }

  /** Goes down to each operator that Spark is stuck on though it knows the operator's input. */
  private LogicalPlan fillParameters(LogicalPlan operator) {
    if (operator.resolved()) {
      return operator;
    }
    if (!operator.childrenResolved()) {
      return operator.mapChildren(this::fillParameters);
    }
    // A name that is also an alias in the operator waits, since that alias may need a parameter.
    Set<String> aliases = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    list(operator.expressions()).stream()
        .filter(Alias.class::isInstance)
        .forEach(alias -> aliases.add(((Alias) alias).name()));
    LogicalPlan filled = fillOperator(operator, aliases);
    return aliases.isEmpty() || !filled.fastEquals(operator)
        ? filled
        : fillOperator(operator, Set.of());
  }

  private LogicalPlan fillOperator(LogicalPlan operator, Set<String> waiting) {
    List<?> columns = List.of();
    if (operator instanceof Project project) {
      columns = list(project.projectList());
    } else if (operator instanceof Aggregate aggregate) {
      columns = list(aggregate.aggregateExpressions());
    }
    Set<Object> isColumn = Collections.newSetFromMap(new IdentityHashMap<>());
    isColumn.addAll(columns);
    return operator.mapExpressions(
        expression ->
            isColumn.contains(expression)
                ? fillNamed(expression, waiting)
                : fill(expression, waiting));
  }

  /** An expression that is one name keeps that name. */
  private Expression fillNamed(Expression expression, Set<String> waiting) {
    Expression value = expression instanceof UnresolvedAlias alias ? alias.child() : expression;
    if (!(value instanceof UnresolvedAttribute name)) {
      return fill(expression, waiting);
    }
    Expression filled = fill(name, waiting);
    return filled.equals(name)
        ? expression
        : (Expression) BodyAstBuilder.alias(filled, name.nameParts().last());
  }

  private Expression fill(Expression node, Set<String> waiting) {
    if (node instanceof UnresolvedAttribute name) {
      return waiting.contains(name.nameParts().head())
          ? name
          : CurrentOrigin.withOrigin(name.origin(), () -> parameterOr(name));
    }
    if (node instanceof SubqueryExpression subquery) {
      return CurrentOrigin.withOrigin(
          node.origin(), () -> subquery.withNewPlan(fillParameters(subquery.plan())));
    }
    if (Placeholders.awaitsType(node)) {
      untypedCalls.add(node);
    }
    if (node instanceof UnresolvedFunction zip
        && zip.nameParts().last().equalsIgnoreCase("arrays_zip")) {
      // It names its fields after its arguments, and in the extension a parameter has a name.
      return node.mapChildren(child -> fillNamed(child, waiting));
    }
    return node.resolved() ? node : node.mapChildren(child -> fill(child, waiting));
  }

  private Expression parameterOr(UnresolvedAttribute name) {
    List<String> parts = list(name.nameParts());
    boolean isQualified =
        parts.size() > 1
            && parts.get(0).equalsIgnoreCase(body.function())
            && parameters.containsKey(parts.get(1));
    int position = isQualified ? 1 : 0;
    DataType type = parameters.get(parts.get(position));
    if (type == null) {
      return name;
    }
    Expression value =
        Placeholders.parameter(
            parts.get(position).toLowerCase(Locale.ROOT), type, body.parametersAreNullable());
    for (String field : parts.subList(position + 1, parts.size())) {
      value = new UnresolvedExtractValue(value, Literal.create(field, DataTypes.StringType));
    }
    return value;
  }
}
