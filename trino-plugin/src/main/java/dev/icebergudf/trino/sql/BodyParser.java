package dev.icebergudf.trino.sql;

import static java.util.Locale.ROOT;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.graph.Traverser;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.resolve.Overload;
import io.trino.grammar.sql.SqlBaseLexer;
import io.trino.sql.parser.ParsingException;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.GroupingOperation;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Parameter;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.WindowOperation;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * Checks, with Trino's own parser, that a body is one expression or one query that Trino can run.
 */
public final class BodyParser {
  private static final SqlParser PARSER = new SqlParser();
  private static final String NO_QUERIES =
      "in Trino, a scalar function's body cannot hold a query or a subquery";

  /** The parser's time grows with the square of the depth, and would hold up a listing. */
  private static final int MAX_NESTING = 256;

  /** An entry lives as long as the function cache holds its metadata. */
  private static final Cache<SqlRepresentation, String> CHECKED =
      CacheBuilder.newBuilder().weakKeys().build();

  private BodyParser() {}

  /** The body without its final semicolon. Throws a {@code ResolutionException} if it is unfit. */
  public static String checkedSql(Overload overload) {
    SqlRepresentation body = overload.body();
    String sql = CHECKED.getIfPresent(body);
    if (sql == null) {
      List<? extends Token> tokens = tokens(body.sql());
      checkNesting(overload, tokens);
      sql = withoutFinalSemicolon(body.sql(), tokens);
      check(overload, sql);
      CHECKED.put(body, sql);
    }
    return sql;
  }

  /** In lower case, since Trino matches named arguments in their exact case. */
  public static List<String> parameterNames(Overload overload) {
    return overload.parameters().stream().map(each -> each.name().toLowerCase(ROOT)).toList();
  }

  public static Expression parseScalar(Overload overload) {
    return PARSER.createExpression(checkedSql(overload));
  }

  public static Iterable<Node> nodes(Node root) {
    return Traverser.<Node>forTree(Node::getChildren).depthFirstPreOrder(root);
  }

  private static void check(Overload overload, String sql) {
    Node root = parse(overload, sql);
    if (overload.isTableFunction()) {
      if (!(root instanceof Query query)) {
        throw overload.invalidBody("its body is not a query");
      }
      if (!query.getFunctions().isEmpty() || !query.getSessionProperties().isEmpty()) {
        throw overload.invalidBody("a body cannot have WITH FUNCTION or WITH SESSION");
      }
    }
    for (Node node : nodes(root)) {
      if (node instanceof Parameter) {
        throw overload.invalidBody("a body cannot hold a parameter marker");
      }
      if (!overload.isTableFunction()) {
        checkScalarNode(overload, node);
      }
    }
  }

  private static void checkScalarNode(Overload overload, Node node) {
    if (node instanceof Query) {
      throw overload.unsupported(NO_QUERIES);
    }
    if (node instanceof GroupingOperation
        || node instanceof WindowOperation
        || (node instanceof FunctionCall call && call.getWindow().isPresent())) {
      throw overload.invalidBody("a scalar's body cannot hold a window or a grouping operation");
    }
  }

  private static Node parse(Overload overload, String sql) {
    try {
      return overload.isTableFunction()
          ? PARSER.createStatement(sql)
          : PARSER.createExpression(sql);
    } catch (ParsingException | IllegalArgumentException | UnsupportedOperationException e) {
      if (!overload.isTableFunction() && isQuery(sql)) {
        throw overload.unsupported(NO_QUERIES);
      }

      throw overload.invalidBody(String.valueOf(e.getMessage()), e);
    }
  }

  private static boolean isQuery(String sql) {
    try {
      return PARSER.createStatement(sql) instanceof Query;
    } catch (ParsingException e) {
      return false;
    }
  }

  private static List<? extends Token> tokens(String sql) {
    SqlBaseLexer lexer = new SqlBaseLexer(CharStreams.fromString(sql));
    lexer.removeErrorListeners();
    return lexer.getAllTokens().stream()
        .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
        .toList();
  }

  private static void checkNesting(Overload overload, List<? extends Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      depth +=
          switch (token.getText()) {
            case "(", "[" -> 1;
            case ")", "]" -> -1;
            default -> 0;
          };
      if (depth > MAX_NESTING) {
        throw overload.invalidBody("its brackets nest more than " + MAX_NESTING + " deep");
      }
    }
  }

  private static String withoutFinalSemicolon(String sql, List<? extends Token> tokens) {
    return tokens.isEmpty() || !tokens.getLast().getText().equals(";")
        ? sql
        : sql.substring(0, sql.offsetByCodePoints(0, tokens.getLast().getStartIndex()));
  }
}
