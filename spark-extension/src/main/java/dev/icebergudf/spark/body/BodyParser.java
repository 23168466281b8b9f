package dev.icebergudf.spark.body;

import com.google.common.collect.Lists;
import dev.icebergudf.engine.body.BodyRules;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.expression.NullableElements;
import dev.icebergudf.spark.shim.NodeShim;
import dev.icebergudf.spark.shim.ParserShim;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.analysis.MultiAlias;
import org.apache.spark.sql.catalyst.analysis.Star;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;
import scala.Option;

/**
 * Parses bodies with Spark's own grammar, but not with the session's parser, which would substitute
 * the caller's {@code ${variables}} and accept any statement.
 */
record BodyParser(Overload overload, QueryExpansion expansion) implements ParserShim.Listener {
  private static final Set<String> QUERY_FUNCTION_GROUPS = Set.of("agg_funcs", "generator_funcs");

  @Override
  public boolean isReadingBody() {
    return true;
  }

  @Override
  public Expression onBuilding(Expression node) {
    return NullableElements.wrap(node);
  }

  @Override
  public void onReadingClock() {
    expansion.forbidCaching();
  }

  /**
   * One expression, or one query, which stands for the subquery that it would be in brackets. A
   * query {@code SELECT e} with no other clause stands for {@code e}.
   */
  Expression scalar() {
    Expression body = expressionOrSubquery();
    while (body instanceof ScalarSubquery subquery
        && subquery.plan() instanceof Project select
        && select.child() instanceof OneRowRelation
        && select.projectList().size() == 1
        && !select.expressions().head().exists(this::needsQuery)) {
      Expression column = select.expressions().head();
      body =
          column instanceof Alias || column instanceof UnresolvedAlias
              ? column.children().head()
              : column;
    }
    return body;
  }

  /** Whether a node has a meaning only in a SELECT list, as an aggregate has. */
  private boolean needsQuery(Expression node) {
    if (node instanceof UnresolvedFunction call && call.nameParts().size() == 1) {
      return expansion
          .session()
          .sessionState()
          .catalog()
          .lookupBuiltinOrTempFunction(call.nameParts().head())
          .exists(function -> QUERY_FUNCTION_GROUPS.contains(function.getGroup()));
    }
    return node instanceof Star
        || node instanceof MultiAlias
        || node instanceof WindowExpression
        || node instanceof AggregateExpression;
  }

  private Expression expressionOrSubquery() {
    return parse(
        parser -> {
          if (BodyRules.startsSparkQuery(parser.getTokenStream().LT(1).getText())) {
            return NodeShim.unresolvedSubquery(query(parser));
          }
          SqlBaseParser.SingleExpressionContext text = parser.singleExpression();
          if (text.namedExpression().getChildCount() > 1) {
            throw new IllegalArgumentException(BodyRules.TEXT_AFTER_EXPRESSION);
          }
          return build(text, builder -> builder.visitSingleExpression(text));
        });
  }

  LogicalPlan table() {
    return parse(this::query);
  }

  private LogicalPlan query(SqlBaseParser parser) {
    SqlBaseParser.SingleStatementContext text = parser.singleStatement();
    if (!(text.statement() instanceof SqlBaseParser.StatementDefaultContext)) {
      throw new IllegalArgumentException(BodyRules.STATEMENT);
    }
    return build(text, builder -> builder.visitSingleStatement(text));
  }

  private <T> T parse(Function<SqlBaseParser, T> rule) {
    return CurrentOrigin.withOrigin(
        NodeShim.originIn(overload.name()),
        () ->
            CatalystSqlParser$.MODULE$.parse(
                overload.body().sql(),
                parser -> {
                  hideFinalSemicolons(parser);
                  return rule.apply(parser);
                }));
  }

  private static void hideFinalSemicolons(SqlBaseParser parser) {
    CommonTokenStream tokens = (CommonTokenStream) parser.getTokenStream();
    tokens.fill();
    for (Token token : Lists.reverse(tokens.getTokens())) {
      if (kindOf(token, parser).equals("SEMICOLON")) {
        ((CommonToken) token).setChannel(Token.HIDDEN_CHANNEL);
      } else if (token.getChannel() == Token.DEFAULT_CHANNEL && token.getType() != Token.EOF) {
        return;
      }
    }
  }

  /** By name, since the numbers of tokens differ between releases and javac would inline them. */
  private static String kindOf(Token token, SqlBaseParser parser) {
    return String.valueOf(parser.getVocabulary().getSymbolicName(token.getType()));
  }

  /**
   * Errors at run time quote the text that a tree was built with, so a secure body's is empty. With
   * none at all, Spark would leave the function's name out of each node's origin.
   */
  private <T> T build(ParserRuleContext text, Function<SparkSqlAstBuilder, T> visit) {
    SparkSqlAstBuilder builder = ParserShim.newAstBuilder(this);
    Option<String> quotable = Option.apply(overload.isSecure() ? "" : overload.body().sql());
    return ParserUtils.withOrigin(text, quotable, () -> visit.apply(builder));
  }
}
