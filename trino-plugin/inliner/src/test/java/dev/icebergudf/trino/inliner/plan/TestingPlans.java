package dev.icebergudf.trino.inliner.plan;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.sql.planner.plan.AggregationNode.globalAggregation;
import static io.trino.sql.planner.plan.AggregationNode.singleAggregation;
import static io.trino.sql.planner.plan.AggregationNode.singleGroupingSet;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.icebergudf.trino.inliner.ir.TestingIr;
import io.trino.spi.connector.SortOrder;
import io.trino.spi.type.ArrayType;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.Row;
import io.trino.sql.planner.OrderingScheme;
import io.trino.sql.planner.PlanNodeIdAllocator;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.plan.ApplyNode;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.CorrelatedJoinNode;
import io.trino.sql.planner.plan.EnforceSingleRowNode;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.JoinType;
import io.trino.sql.planner.plan.LimitNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import io.trino.sql.planner.plan.SortNode;
import io.trino.sql.planner.plan.UnnestNode;
import io.trino.sql.planner.plan.ValuesNode;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeLocation;
import io.trino.sql.tree.NullLiteral;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Builds small plans, and compares them as text. The outer rows have the columns {@code a} and
 * {@code b}, and the table in a subquery has {@code x} and {@code y}.
 */
abstract class TestingPlans {
  private static final Node ORIGIN = new NullLiteral(new NodeLocation(1, 1));
  private static final List<Symbol> SYMBOLS =
      Stream.of("a", "b", "x", "y", "xs", "x_0", "key", "key_0").map(TestingPlans::symbol).toList();

  private final PlanNodeIdAllocator ids = new PlanNodeIdAllocator();
  final PlanNodes nodes = new PlanNodes(TestingIr.context(), ids::getNextId);
  final PlanNode outer = rows("a", "b");
  final PlanNode table = rows("x", "y");

  static Symbol symbol(String name) {
    return new Symbol(name.equals("xs") ? new ArrayType(BIGINT) : BIGINT, name);
  }

  static Expression ir(String sql) {
    return TestingIr.ir(sql, SYMBOLS);
  }

  /** So many rows that no rewrite can take them for one at most. */
  private PlanNode rows(String first, String second) {
    Expression row = new Row(List.of(new Constant(BIGINT, 1L), new Constant(BIGINT, 1L)));
    return new ValuesNode(
        ids.getNextId(), List.of(symbol(first), symbol(second)), List.of(row, row));
  }

  PlanNode oneRow() {
    return new ValuesNode(ids.getNextId(), 1);
  }

  PlanNode filter(String condition, PlanNode source) {
    return nodes.filter(source, List.of(ir(condition)));
  }

  /** Takes columns such as {@code x} and {@code key := x + 1}, with semicolons between them. */
  PlanNode project(String columns, PlanNode source) {
    Assignments.Builder assignments = Assignments.builder();
    for (String column : Splitter.on("; ").split(columns)) {
      List<String> sides = Splitter.on(" := ").splitToList(column);
      assignments.put(symbol(sides.getFirst()), ir(sides.getLast()));
    }
    return nodes.project(source, assignments.build());
  }

  PlanNode limit(long count, PlanNode source) {
    return new LimitNode(ids.getNextId(), source, count, false);
  }

  PlanNode sort(PlanNode source) {
    Symbol key = symbol("y");
    return new SortNode(
        ids.getNextId(),
        source,
        new OrderingScheme(List.of(key), Map.of(key, SortOrder.ASC_NULLS_LAST)),
        false);
  }

  /** Gives one row, even of no rows. */
  PlanNode aggregate(PlanNode source) {
    return project(
        "x := BIGINT '0'",
        singleAggregation(ids.getNextId(), source, Map.of(), globalAggregation()));
  }

  PlanNode groupByX(PlanNode source) {
    return singleAggregation(
        ids.getNextId(), source, Map.of(), singleGroupingSet(List.of(symbol("x"))));
  }

  PlanNode unnest(PlanNode source) {
    UnnestNode.Mapping mapping = new UnnestNode.Mapping(symbol("xs"), List.of(symbol("x")));
    return new UnnestNode(
        ids.getNextId(), source, List.of(), List.of(mapping), Optional.empty(), JoinType.INNER);
  }

  PlanNode singleRow(PlanNode source) {
    return new EnforceSingleRowNode(ids.getNextId(), source);
  }

  CorrelatedJoinNode join(JoinType type, String condition, PlanNode input, PlanNode subquery) {
    return new CorrelatedJoinNode(
        ids.getNextId(), input, subquery, input.getOutputSymbols(), type, ir(condition), ORIGIN);
  }

  ApplyNode exists(PlanNode subquery) {
    return new ApplyNode(
        ids.getNextId(),
        outer,
        subquery,
        Map.of(new Symbol(BOOLEAN, "found"), new ApplyNode.Exists()),
        outer.getOutputSymbols(),
        ORIGIN);
  }

  static void assertPlan(PlanNode actual, PlanNode expected) {
    assertThat(text(actual)).isEqualTo(text(expected));
  }

  /** Leaves out the IDs, which differ between two equal plans. */
  private static String text(PlanNode node) {
    Object details =
        switch (node) {
          case FilterNode filter -> filter.getPredicate();
          case ProjectNode project ->
              Lists.transform(project.getOutputSymbols(), project.getAssignments()::get);
          case LimitNode limit -> limit.getCount();
          case CorrelatedJoinNode join ->
              List.of(join.getType(), join.getFilter(), join.getCorrelation());
          default -> "";
        };
    return "%s %s %s\n".formatted(node.getClass().getSimpleName(), node.getOutputSymbols(), details)
        + node.getSources().stream().map(source -> text(source).indent(2)).collect(joining());
  }
}
