package dev.icebergudf.trino.inliner.table;

import static io.trino.sql.analyzer.ExpressionTreeUtils.asQualifiedName;

import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.QueryCalls;
import dev.icebergudf.trino.inliner.contract.Expansion;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.RelationType;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.DereferenceExpression;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.JoinOn;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Relation;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets a table function on the right of a join read the columns of the left, as UNNEST does. */
public final class TableJoins {
  private TableJoins() {}

  /** The table function that a relation is, under any alias. */
  public static @Nullable TableFunctionInvocation invocationOf(Relation relation) {
    return switch (relation) {
      case AliasedRelation alias -> invocationOf(alias.getRelation());
      case TableFunctionInvocation call -> call;
      default -> null;
    };
  }

  /** Called before Trino analyzes a join, since it tells the right side nothing of it. */
  public static void note(Analysis analysis, Join join) {
    TableFunctionInvocation call = invocationOf(join.getRight());
    if (call != null) {
      QueryCalls.addTo(analysis).addJoin(call, join);
    }
  }

  /**
   * The join whose left side the arguments read, if there is one. A parameter's name does not
   * count, since a body may pass its parameter on beside a table that has a column of that name.
   */
  static Optional<Join> lateralJoin(Analysis analysis, TableFunctionInvocation call, Scope scope) {
    BodyFrame frame = BodyFrame.current();
    return QueryCalls.addTo(analysis)
        .joinOf(call)
        .filter(
            join -> {
              RelationType left = analysis.getScope(join.getLeft()).getRelationType();
              return call.getArguments().stream()
                  .flatMap(argument -> names(argument.getValue()))
                  .anyMatch(
                      name ->
                          left.canResolve(asQualifiedName(name))
                              && (frame == null || !frame.parameters().isMeant(scope, name)));
            });
  }

  /** Refuses what Trino refuses for LATERAL. */
  static void check(Join join, Expansion expansion) {
    if (join.getType() == Join.Type.RIGHT || join.getType() == Join.Type.FULL) {
      throw expansion.refusal(
          "an argument cannot read the left side of a %s JOIN".formatted(join.getType()));
    }
    if (join.getCriteria().filter(criteria -> !(criteria instanceof JoinOn)).isPresent()) {
      throw expansion.refusal(
          "an argument reads the left side of the join, which must then have ON, not USING");
    }
  }

  /** Every name that may be a column's, but not the last part of a longer name. */
  private static Stream<Expression> names(Node node) {
    return switch (node) {
      case Identifier name -> Stream.of(name);
      case DereferenceExpression field ->
          Stream.concat(
              DereferenceExpression.getQualifiedName(field) == null
                  ? Stream.empty()
                  : Stream.of(field),
              names(field.getBase()));
      default -> node.getChildren().stream().flatMap(TableJoins::names);
    };
  }
}
