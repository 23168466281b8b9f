package dev.icebergudf.sandbox.child;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.icebergudf.sandbox.parser.ParserRule;
import java.io.IOException;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** Spark's parser, with its default settings and no session. */
final class SparkParserMain extends ParserChild {
  /** Spark's own checks, less the two that this project's extension lifts in a body. */
  private static final class Checks extends SparkSqlAstBuilder {
    /** A table function's name may be qualified, as it may in Spark itself from 4.2. */
    @Override
    public Seq<String> getFunctionMultiparts(SqlBaseParser.FunctionNameContext context) {
      Seq<String> name = super.getFunctionMultiparts(context);
      return context.getParent() instanceof SqlBaseParser.FunctionTableContext
          ? asScala(List.of(name.last())).toList()
          : name;
    }

    /** A parameter may be the bound of a window's frame. */
    @Override
    public Expression visitFrameBound(SqlBaseParser.FrameBoundContext context) {
      return context.expression() == null
          ? super.visitFrameBound(context)
          : expression(context.expression());
    }
  }

  private final Checks checks = new Checks();

  private SparkParserMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Parent parent = new Parent();
    new SparkParserMain().serve(parent);
  }

  @Override
  Lexer lexer(String text) {
    return new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(text)));
  }

  @Override
  ParserRuleContext parse(ParserRule rule, String text) throws RefusedException {
    try {
      return CatalystSqlParser$.MODULE$.parse(
          text,
          parser -> {
            ParserRuleContext root =
                rule == ParserRule.EXPRESSION
                    ? parser.singleExpression()
                    : parser.singleStatement();
            root.accept(checks);
            return root;
          });
    } catch (Exception | StackOverflowError failure) {
      throw refusal(failure);
    }
  }

  @Override
  @Nullable String string(ParserRuleContext node) {
    if (node instanceof SqlBaseParser.StringLitContext literal) {
      return ParserUtils.string(checks.visitStringLit(literal));
    }
    return node instanceof SqlBaseParser.SingleStringLitWithoutMarkerContext
        ? ParserUtils.string(node.getStart())
        : null;
  }

  private static RefusedException refusal(Throwable failure) {
    if (failure instanceof ParseException e) {
      return new RefusedException(
          e.message(), orElse(e.start().line(), 1), orElse(e.start().startPosition(), 0));
    }
    return new RefusedException(
        failure instanceof StackOverflowError
            ? "it nests too deep"
            : String.valueOf(failure.getMessage()),
        1,
        0);
  }

  private static int orElse(Option<Object> number, int otherwise) {
    return number.isDefined() ? (Integer) number.get() : otherwise;
  }
}
