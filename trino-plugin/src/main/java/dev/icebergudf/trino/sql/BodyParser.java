package dev.icebergudf.trino.sql;

import static java.util.Locale.ROOT;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.icebergudf.engine.BodyChecks;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.resolve.Overload;
import io.trino.sql.parser.ParsingException;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.CurrentCatalog;
import io.trino.sql.tree.CurrentPath;
import io.trino.sql.tree.CurrentSchema;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Parameter;
import io.trino.sql.tree.Query;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Checks, with Trino's own parser, that a body is one expression or one query that can run. */
public final class BodyParser {
  private static final SqlParser PARSER = new SqlParser();

  /** The parser's time grows with the square of the depth, and would hold up a listing. */
  private static final int MAX_NESTING = 256;

  /** An entry lives as long as the function cache holds its metadata. */
  private static final Cache<SqlRepresentation, CheckedBody> CHECKED =
      CacheBuilder.newBuilder().weakKeys().build();

  private final Overload overload;
  private final BodyText text;
  private final RowCounts rowCounts;

  private BodyParser(Overload overload) {
    this.overload = overload;
    this.text = new BodyText(overload.body().sql());
    this.rowCounts = new RowCounts(text, overload);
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
    if (text.depth() > MAX_NESTING) {
      throw overload.invalidBody("its brackets nest more than " + MAX_NESTING + " deep");
    }
    Node root = parse();
    if (root instanceof Query query
        && !(query.getFunctions().isEmpty() && query.getSessionProperties().isEmpty())) {
      throw overload.invalidBody("a body cannot have WITH FUNCTION or WITH SESSION");
    }
    if (Iterables.any(nodes(root), Parameter.class::isInstance)) {
      throw overload.invalidBody("a body cannot hold a parameter marker");
    }
    if (Iterables.any(nodes(root), BodyParser::readsCallersNames)) {
      throw BodyChecks.readsCallersNames(overload);
    }
    if (overload.isTableFunction()) {
      if (!(root instanceof Query)) {
        throw overload.invalidBody("its body is not a query");
      }
      return new CheckedBody(text, rowCounts, Map.of(), root, false);
    }
    BareSelect scalar = BareSelect.strip(text, root);
    if (BareSelect.needsQuery(scalar.root())) {
      throw overload.invalidBody("a scalar's body cannot hold a window or a grouping operation");
    }
    return new CheckedBody(text, rowCounts, scalar.blanks(), scalar.root(), true);
  }

  private static boolean readsCallersNames(Node node) {
    return node instanceof CurrentCatalog
        || node instanceof CurrentSchema
        || node instanceof CurrentPath;
  }

  private Node parse() {
    try {
      return overload.isTableFunction() || text.is(0, "SELECT", "WITH", "VALUES", "TABLE")
          ? parse(PARSER::createStatement)
          : parseExpression();
    } catch (ParsingException | IllegalArgumentException | UnsupportedOperationException e) {
      throw overload.invalidBody(String.valueOf(e.getMessage()), e);
    }
  }

  /** A query may start with a bracket, as an expression may. */
  private Node parseExpression() {
    try {
      return parse(PARSER::createExpression);
    } catch (ParsingException notAnExpression) {
      if (!text.is(0, "(")) {
        throw notAnExpression;
      }
      try {
        return parse(PARSER::createStatement);
      } catch (ParsingException notAQuery) {
        throw text.indexOf(notAQuery) > text.indexOf(notAnExpression) ? notAQuery : notAnExpression;
      }
    }
  }

  private Node parse(Function<String, Node> parser) {
    while (true) {
      try {
        return parser.apply(text.with(rowCounts.standIns()));
      } catch (ParsingException e) {
        if (!rowCounts.add(text.indexOf(e))) {
          throw e;
        }
      }
    }
  }
}
