package dev.icebergudf.trino.inliner.scalar;

import static io.trino.metadata.GlobalFunctionCatalog.builtinFunctionName;
import static io.trino.spi.function.FunctionKind.AGGREGATE;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.Trees;
import dev.icebergudf.trino.inliner.internals.Caller;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import java.util.List;
import java.util.Optional;

/** Parses the body of a scalar, as the connector gives it. */
final class ScalarParser {
  private static final SqlParser PARSER = new SqlParser();
  private static final int MAX_CACHED_CHARACTERS = 500_000;

  /** An analysis knows nodes by their identity, so only bodies with one of their own share them. */
  private static final LoadingCache<String, Expression> SHARED_TREES =
      CacheBuilder.newBuilder()
          .maximumWeight(MAX_CACHED_CHARACTERS)
          .<String, Expression>weigher((sql, tree) -> sql.length())
          .build(CacheLoader.from(PARSER::createExpression));

  private ScalarParser() {}

  /** A tree for one call, which the statement's analysis may take. */
  static Expression parse(BodyFrame frame, String sql) {
    Expression body = PARSER.createExpression(sql);
    return aggregates(frame, body) ? PARSER.createExpression("(SELECT " + sql + "\n)") : body;
  }

  /** A tree that other queries may have too, or nothing if the body turns out to be a query. */
  static Optional<Expression> parseShared(BodyFrame frame) {
    return Optional.of(SHARED_TREES.getUnchecked(frame.callee().sql(List.of())))
        .filter(body -> !aggregates(frame, body));
  }

  /**
   * The connector reads {@code SELECT e} as {@code e}, but cannot know which functions aggregate. A
   * body such as {@code SELECT count(*)} is a query after all.
   */
  private static boolean aggregates(BodyFrame frame, Expression body) {
    return frame.callee().isBareSelect()
        && Trees.outsideQueries(body).anyMatch(node -> isAggregate(frame.caller(), node));
  }

  private static boolean isAggregate(Caller caller, Node node) {
    return node instanceof FunctionCall call
        && call.getName().getParts().size() == 1
        && caller
            .metadata()
            .getFunctions(caller.session(), builtinFunctionName(call.getName().getSuffix()))
            .stream()
            .anyMatch(function -> function.functionMetadata().getKind() == AGGREGATE);
  }
}
