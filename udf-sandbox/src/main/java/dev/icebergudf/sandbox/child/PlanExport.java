package dev.icebergudf.sandbox.child;

import static dev.icebergudf.sandbox.child.Placeholders.list;
import static java.util.Objects.requireNonNull;

import dev.icebergudf.sandbox.plan.SparkNode;
import dev.icebergudf.sandbox.plan.SparkType;
import dev.icebergudf.sandbox.result.Floats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionId;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.ListQuery;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceableAggregate;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.WindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Copies Spark's trees into {@link SparkNode}s. */
final class PlanExport {
  /** Java's serialization recurses, on a stack of ordinary size in the parent. */
  private static final int MAX_DEPTH = 200;

  /** Spark counts code points. This has the offset of each, and then that of the end. */
  private final int[] offsets;

  private final List<List<String>> tableNames;
  private final IdentityHashMap<TreeNode<?>, SparkNode> exported = new IdentityHashMap<>();
  private final Map<DataType, SparkType> types = new HashMap<>();
  private final Map<CommonExpressionId, SparkNode> commonExpressions = new HashMap<>();
  private int depth;

  PlanExport(String sql, List<List<String>> tableNames) {
    this.tableNames = tableNames;
    this.offsets =
        IntStream.rangeClosed(0, sql.length())
            .filter(
                i -> i == 0 || i == sql.length() || sql.codePointAt(i - 1) <= Character.MAX_VALUE)
            .toArray();
  }

  SparkNode root(String kind, List<? extends TreeNode<?>> children) {
    return new SparkNode(
        kind, SparkType.VOID, false, SparkNode.Span.NONE, nodes(children), Map.of());
  }

  private List<SparkNode> nodes(List<?> trees) {
    List<SparkNode> nodes = new ArrayList<>();
    for (Object tree : trees) {
      nodes.add(node((TreeNode<?>) tree));
    }
    return nodes;
  }

  private SparkNode node(TreeNode<?> tree) {
    SparkNode node = exported.get(tree);
    if (node == null) {
      if (++depth > MAX_DEPTH) {
        throw new IllegalArgumentException("it nests more than " + MAX_DEPTH + " levels deep");
      }
      node = tree instanceof LogicalPlan plan ? operator(plan) : expression((Expression) tree);
      exported.put(tree, node);
      depth--;
    }
    return node;
  }

  private SparkNode operator(LogicalPlan plan) {
    Map<String, Object> fields = new HashMap<>(Map.of("output", nodes(list(plan.output()))));
    if (plan instanceof SubqueryAlias alias) {
      List<String> name = new ArrayList<>(list(alias.identifier().qualifier()));
      name.add(alias.alias());
      if (name.size() > 1) {
        fields.put(
            "name",
            tableNames.stream()
                .filter(each -> endsWith(name, each))
                .max(Comparator.comparingInt(List::size))
                .orElse(name));
        return new SparkNode("Table", SparkType.VOID, false, span(plan), List.of(), fields);
      }
      fields.put("alias", alias.alias());
    }
    fields.putAll(fields(plan));
    return new SparkNode(
        kind(plan), SparkType.VOID, false, span(plan), nodes(list(plan.children())), fields);
  }

  private static boolean endsWith(List<String> name, List<String> end) {
    int skipped = name.size() - end.size();
    return skipped >= 0
        && IntStream.range(0, end.size())
            .allMatch(i -> name.get(skipped + i).equalsIgnoreCase(end.get(i)));
  }

  private SparkNode expression(Expression value) {
    if (value instanceof With with) {
      list(with.defs()).forEach(each -> commonExpressions.put(each.id(), node(each.child())));
      return node(with.child());
    }
    if (value instanceof CommonExpressionRef reference) {
      return requireNonNull(commonExpressions.get(reference.id()));
    }
    if (value instanceof ScalaUDF udf && udf.function() == null) {
      return placeholder(udf);
    }
    List<SparkNode> children = nodes(list(value.children()));
    Map<String, Object> fields = fields(value);
    if (value instanceof NamedExpression named) {
      fields.put("exprId", named.exprId().id());
    }
    if (value instanceof RuntimeReplaceable function
        && !(value instanceof RuntimeReplaceableAggregate)
        && function.replacement().resolved()) {
      fields.put("replacement", node(function.replacement()));
    }
    if (value instanceof Cast cast) {
      fields.put("isExplicit", cast.getTagValue(Cast.USER_SPECIFIED_CAST()).isDefined());
    }
    // These throw when they are asked for a type, or whether they can be null.
    boolean hasValue =
        !(value instanceof WindowSpecDefinition
            || value instanceof WindowFrame
            || value instanceof ListQuery);
    return new SparkNode(
        kind(value),
        hasValue ? type(value.dataType()) : SparkType.VOID,
        hasValue && value.nullable(),
        span(value),
        children,
        fields);
  }

  /** The class of one of Scala's objects has a name that ends with a dollar sign. */
  private static String kind(TreeNode<?> tree) {
    return tree.getClass().getSimpleName().replace("$", "");
  }

  private SparkNode placeholder(ScalaUDF udf) {
    String kind = udf.udfName().get();
    List<String> name = Placeholders.name(udf);
    boolean isParameter = kind.equals(Placeholders.PARAMETER);
    return new SparkNode(
        kind,
        type(udf.dataType()),
        udf.nullable(),
        span(udf),
        isParameter ? List.of() : nodes(Placeholders.arguments(udf)),
        isParameter
            ? Map.of("name", name.get(0))
            : Map.of("name", name, "argumentNames", Placeholders.argumentNames(udf)));
  }

  private Map<String, Object> fields(TreeNode<?> tree) {
    Map<String, Object> fields = new HashMap<>();
    for (int i = 0; i < tree.productArity(); i++) {
      String name = tree.productElementName(i);
      Object field = tree.productElement(i);
      // A node keeps its arguments as they were written beside their analyzed replacement.
      boolean isStale = tree instanceof InheritAnalysisRules && !name.equals("replacement");
      if (!(isStale && isTrees(field))) {
        value(field).ifPresent(value -> fields.put(name, value));
      }
    }
    return fields;
  }

  private static boolean isTrees(@Nullable Object field) {
    return field instanceof TreeNode<?>
        || field instanceof scala.collection.Seq<?>
        || field instanceof Option<?>;
  }

  private Optional<Object> value(@Nullable Object value) {
    if (value instanceof Option<?> option) {
      return option.isEmpty() ? Optional.empty() : value(option.get());
    }
    if (value instanceof scala.collection.Seq<?> items) {
      return Optional.of(list(items).stream().map(item -> value(item).orElse(false)).toList());
    }
    return Optional.ofNullable(value).map(this::scalar);
  }

  private Object scalar(Object value) {
    if (value instanceof TreeNode<?> tree) {
      return node(tree);
    }
    if (value instanceof Boolean || value instanceof Double) {
      return value;
    }
    if (value instanceof Float number) {
      return Floats.widen(number);
    }
    if (value instanceof Decimal decimal) {
      return decimal.toJavaBigDecimal();
    }
    if (value instanceof Number integer) {
      return integer.longValue();
    }
    if (value instanceof CalendarInterval interval) {
      return List.of((long) interval.months, (long) interval.days, interval.microseconds);
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
  }

  private SparkType type(DataType type) {
    SparkType known = types.get(type);
    if (known == null) {
      known = describe(type);
      types.put(type, known);
    }
    return known;
  }

  private SparkType describe(DataType type) {
    if (type instanceof ArrayType array) {
      return new SparkType(
          "array", List.of(type(array.elementType())), List.of(), array.containsNull());
    }
    if (type instanceof MapType map) {
      return new SparkType(
          "map", List.of(type(map.keyType()), type(map.valueType())), List.of(), false);
    }
    if (type instanceof StructType struct) {
      List<SparkType> parts =
          Stream.of(struct.fields()).map(field -> type(field.dataType())).toList();
      return new SparkType("struct", parts, List.of(struct.fieldNames()), false);
    }
    return new SparkType(type.simpleString(), List.of(), List.of(), false);
  }

  private SparkNode.Span span(TreeNode<?> tree) {
    Origin origin = tree.origin();
    if (origin.startIndex().isEmpty() || origin.stopIndex().isEmpty()) {
      return SparkNode.Span.NONE;
    }
    int start = (Integer) origin.startIndex().get();
    int end = Math.min((Integer) origin.stopIndex().get() + 1, offsets.length - 1);
    return start < end ? new SparkNode.Span(offsets[start], offsets[end]) : SparkNode.Span.NONE;
  }
}
