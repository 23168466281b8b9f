package dev.icebergudf.trino.sql;

import static java.util.Locale.ROOT;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.icebergudf.engine.BodyChecks;
import dev.icebergudf.engine.body.BodyRules;
import dev.icebergudf.engine.body.BodyText;
import dev.icebergudf.engine.body.InvalidBodyException;
import dev.icebergudf.engine.body.RowCounts;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.resolve.Overload;
import io.trino.grammar.sql.SqlBaseLexer;
import io.trino.sql.parser.ParsingException;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.CurrentCatalog;
import io.trino.sql.tree.CurrentPath;
import io.trino.sql.tree.CurrentSchema;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Parameter;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Checks, with Trino's own parser, that a body is one expression or one query that can run. */
public final class BodyParser {
  private static final SqlParser PARSER = new SqlParser();

  /** An entry lives as long as the function cache holds its metadata. */
  private static final Cache<SqlRepresentation, CheckedBody> CHECKED =
      CacheBuilder.newBuilder().weakKeys().build();

  private final Overload overload;
  private final BodyText text;
  private final RowCounts rowCounts;

  private BodyParser(Overload overload) {
    this.overload = overload;
    this.text = tokenize(overload.body().sql());
    this.rowCounts = new RowCounts(text, overload.identifier().name(), parameterNames(overload));
  }

  /** Throws a {@code ResolutionException} if the body is unfit. */
  public static CheckedBody check(Overload overload) {
    CheckedBody checked = CHECKED.getIfPresent(overload.body());
    if (checked == null) {
      checked = new BodyParser(overload).check();
      CHECKED.put(overload.body(), checked);
    }
    return checked;
  }

  /** In lower case, since Trino matches named arguments in their exact case. */
  public static List<String> parameterNames(Overload overload) {
    return overload.parameters().stream().map(each -> each.name().toLowerCase(ROOT)).toList();
  }

  /** Takes a scalar that holds no query. */
  public static Expression parseScalar(Overload overload) {
    return PARSER.createExpression(check(overload).sql(parameter -> null));
  }

  public static Iterable<Node> nodes(Node root) {
    return Traverser.<Node>forTree(Node::getChildren).depthFirstPreOrder(root);
  }

  private CheckedBody check() {
    if (text.depth() > BodyRules.MAX_BRACKETS) {
      throw overload.invalidBody(BodyRules.TOO_MANY_BRACKETS);
    }
    Node root = parse();
    if (root instanceof Query query
        && !(query.getFunctions().isEmpty() && query.getSessionProperties().isEmpty())) {
      throw overload.invalidBody(BodyRules.WITH_FUNCTION);
    }
    if (Iterables.any(nodes(root), Parameter.class::isInstance)) {
      throw overload.invalidBody(BodyRules.PARAMETER_MARKER);
    }
    if (Iterables.any(nodes(root), BodyParser::readsCallersNames)) {
      throw BodyChecks.readsCallersNames(overload);
    }
    if (overload.isTableFunction()) {
      if (!(root instanceof Query)) {
        throw overload.invalidBody(BodyRules.STATEMENT);
      }
      return checked(root, Map.of());
    }
    BareSelect scalar = BareSelect.strip(text, root);
    if (BareSelect.needsQuery(scalar.root())) {
      throw overload.invalidBody("a scalar's body cannot hold a window or a grouping operation");
    }
    return checked(scalar.root(), scalar.blanks());
  }

  private CheckedBody checked(Node root, Map<Integer, String> blanks) {
    List<List<String>> calls = new ArrayList<>();
    for (Node node : nodes(root)) {
      if (node instanceof FunctionCall call) {
        calls.add(call.getName().getParts());
      } else if (node instanceof TableFunctionInvocation call) {
        calls.add(call.getName().getParts());
      }
    }
    boolean needsBrackets = !overload.isTableFunction() && root instanceof Query;
    boolean holdsQuery = Iterables.any(nodes(root), Query.class::isInstance);
    return new CheckedBody(
        text, rowCounts, parameterNames(overload), blanks, needsBrackets, holdsQuery, calls);
  }

  private static boolean readsCallersNames(Node node) {
    return node instanceof CurrentCatalog
        || node instanceof CurrentSchema
        || node instanceof CurrentPath;
  }

  private Node parse() {
    try {
      return BodyRules.parseForTrino(
          text,
          rowCounts,
          overload.isTableFunction(),
          sql -> parse(PARSER::createStatement, sql),
          sql -> parse(PARSER::createExpression, sql));
    } catch (InvalidBodyException | IllegalArgumentException | UnsupportedOperationException e) {
      throw overload.invalidBody(String.valueOf(e.getMessage()), e);
    }
  }

  private static Node parse(Function<String, Node> rule, String sql) {
    try {
      return rule.apply(sql);
    } catch (ParsingException e) {
      int line = 0;
      for (int i = 1; i < e.getLineNumber(); i++) {
        line = sql.indexOf('\n', line) + 1;
      }
      int column = Math.min(e.getColumnNumber() - 1, sql.codePointCount(line, sql.length()));
      throw new InvalidBodyException(
          String.valueOf(e.getMessage()), sql.offsetByCodePoints(line, column), e);
    }
  }

  /** Trino's lexer counts code points, and the tokens count the text's characters. */
  private static BodyText tokenize(String sql) {
    SqlBaseLexer lexer = new SqlBaseLexer(CharStreams.fromString(sql));
    lexer.removeErrorListeners();
    List<BodyText.Token> tokens = new ArrayList<>();
    int codePoints = 0;
    int end = 0;
    for (Token token : lexer.getAllTokens()) {
      int start = sql.offsetByCodePoints(end, token.getStartIndex() - codePoints);
      codePoints = token.getStopIndex() + 1;
      end = sql.offsetByCodePoints(start, codePoints - token.getStartIndex());
      if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        tokens.add(new BodyText.Token(start, end));
      }
    }
    return new BodyText(sql, tokens, 1);
  }
}
