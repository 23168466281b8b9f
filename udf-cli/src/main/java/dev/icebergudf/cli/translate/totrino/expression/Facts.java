package dev.icebergudf.cli.translate.totrino.expression;

import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the conditions of a CASE or an IF have shown within a branch. In {@code IF(n > 0, 1 / n,
 * 0)}, the author has already written the guard against zero.
 *
 * @param subject what the newest fact is about, as {@link #key} names it
 * @param rest the facts before it
 */
public record Facts(
    String subject, boolean isNotNull, Bounds bounds, @Nullable Facts rest, int size) {
  static final Facts NONE = new Facts("", false, Bounds.ANY, null, 0);

  /** Each look-up reads them all, so a long CASE stops adding to them. */
  private static final int MAX_SIZE = 32;

  private static final Map<String, String> OPERATORS =
      Map.of(
          "EqualTo",
          "=",
          "LessThan",
          "<",
          "LessThanOrEqual",
          "<=",
          "GreaterThan",
          ">",
          "GreaterThanOrEqual",
          ">=");
  private static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<", ">=", "<=", ">", ">", "<=", ">=", "<");

  /** With what follows if a condition is true. */
  public Facts given(SparkNode condition) {
    return switch (condition.kind()) {
      case "And" -> given(condition.child(0)).given(condition.child(1));
      case "IsNotNull" -> with(condition.child(0), true, Bounds.ANY);
      case "Not" -> unless(condition.child(0)).withOperandsNotNull(condition.child(0));
      default ->
          compared(condition, OPERATORS.get(condition.kind())).withOperandsNotNull(condition);
    };
  }

  /** With what follows if a condition is false or null. */
  public Facts unless(SparkNode condition) {
    return switch (condition.kind()) {
      case "Or" -> unless(condition.child(0)).unless(condition.child(1));
      case "IsNull" -> with(condition.child(0), true, Bounds.ANY);
      default -> compared(condition, OPPOSITES.get(OPERATORS.getOrDefault(condition.kind(), "")));
    };
  }

  boolean isNotNull(SparkNode node) {
    return about(node).anyMatch(Facts::isNotNull);
  }

  Bounds bounds(SparkNode node) {
    return about(node).map(Facts::bounds).reduce(Bounds.ANY, Bounds::intersect);
  }

  private Stream<Facts> about(SparkNode node) {
    return key(node).stream()
        .flatMap(
            key ->
                Stream.iterate(this, Objects::nonNull, Facts::rest)
                    .filter(fact -> fact.subject.equals(key)));
  }

  private Facts withOperandsNotNull(SparkNode condition) {
    return OPERATORS.containsKey(condition.kind())
        ? with(condition.child(0), true, Bounds.ANY).with(condition.child(1), true, Bounds.ANY)
        : this;
  }

  /** Takes a comparison of a value with a number that is written out. */
  private Facts compared(SparkNode condition, @Nullable String operator) {
    if (operator == null) {
      return this;
    }
    SparkNode value = uncoerced(condition.child(0));
    SparkNode other = uncoerced(condition.child(1));
    Optional<Double> limit =
        other
            .find("value", Number.class)
            .filter(each -> other.is("Literal"))
            .map(Number::doubleValue);
    if (limit.isEmpty() || !SparkTypes.of(value).isNumeric()) {
      return this;
    }
    double at = limit.get();
    double step = SparkTypes.of(value).isIntegral() && at == Math.rint(at) ? 1 : 0;
    Bounds any = Bounds.ANY;
    return with(
        value,
        false,
        switch (operator) {
          case "=" -> Bounds.between(at, at);
          case "<>" -> at == 0 ? any.withoutZero() : any;
          case "<" -> new Bounds(any.min(), at - step, at <= 0, false);
          case "<=" -> Bounds.between(any.min(), at);
          case ">" -> new Bounds(at + step, any.max(), at >= 0, false);
          default -> Bounds.between(at, any.max());
        });
  }

  private Facts with(SparkNode node, boolean notNull, Bounds known) {
    return key(uncoerced(node))
        .filter(key -> size < MAX_SIZE)
        .map(key -> new Facts(key, notNull, known, this, size + 1))
        .orElse(this);
  }

  private static SparkNode uncoerced(SparkNode node) {
    return node.is("Cast")
            && Coercions.isImplicit(SparkTypes.of(node.child(0)), SparkTypes.of(node))
        ? uncoerced(node.child(0))
        : node;
  }

  /** A name for the value of a node that is the same wherever the node is written. */
  private static Optional<String> key(SparkNode node) {
    return switch (node.kind()) {
      case "Parameter" -> Optional.of(node.text("name"));
      case "AttributeReference", "NamedLambdaVariable" -> Optional.of("#" + node.number("exprId"));
      case "Size", "ArraySize", "Length" -> key(node.child(0)).map(key -> "size of " + key);
      case "GetStructField" -> key(node.child(0)).map(key -> node.number("ordinal") + " of " + key);
      default -> Optional.empty();
    };
  }
}
