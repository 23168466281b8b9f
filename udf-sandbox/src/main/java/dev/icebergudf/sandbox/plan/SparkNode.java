package dev.icebergudf.sandbox.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An expression or an operator of a plan that Spark has analyzed. What Spark shares between parents
 * is shared here too, so nodes are equal only to themselves.
 *
 * <p>Its kind is the name of Spark's class, and its fields are those of that class. A field's value
 * is a node, a list, a string, a boolean, a {@code Long}, a {@code Double} or a {@code BigDecimal}.
 * An operator also has the field {@code output}, and a function that Spark writes in terms of
 * others has their {@code replacement}. Three kinds are not Spark's:
 *
 * <ul>
 *   <li>{@code Parameter}, with a {@code name};
 *   <li>{@code Call} and {@code TableCall}, of a function that is not built in. Its {@code name} is
 *       a list of parts, and {@code argumentNames} has an empty one for each unnamed argument;
 *   <li>{@code Table}, for a table or a view. Its {@code name} is a list of the parts as written.
 * </ul>
 */
public final class SparkNode implements Serializable {
  private static final long serialVersionUID = 1;

  /** The characters of the body that a node came from. They are empty if Spark made it up. */
  public record Span(int start, int end) implements Serializable {
    public static final Span NONE = new Span(0, 0);
  }

  private final String kind;
  private final SparkType type;
  private final boolean nullable;
  private final Span span;
  private final ArrayList<SparkNode> children;
  private final HashMap<String, Object> fields;

  public SparkNode(
      String kind,
      SparkType type,
      boolean nullable,
      Span span,
      List<SparkNode> children,
      Map<String, ?> fields) {
    this.kind = kind;
    this.type = type;
    this.nullable = nullable;
    this.span = span;
    this.children = new ArrayList<>(children);
    this.fields = new HashMap<>(fields);
  }

  public String kind() {
    return kind;
  }

  public boolean is(String... kinds) {
    return Arrays.asList(kinds).contains(kind);
  }

  public SparkType type() {
    return type;
  }

  public boolean nullable() {
    return nullable;
  }

  public Span span() {
    return span;
  }

  public List<SparkNode> children() {
    return Collections.unmodifiableList(children);
  }

  public SparkNode child(int index) {
    return children.get(index);
  }

  /** Its children and the nodes in its fields, such as an operator's expressions. */
  public List<SparkNode> references() {
    Stream<?> values =
        fields.values().stream()
            .flatMap(value -> value instanceof List<?> items ? items.stream() : Stream.of(value));
    return Stream.concat(
            children.stream(),
            values.filter(SparkNode.class::isInstance).map(SparkNode.class::cast))
        .toList();
  }

  /** A field, unless it is null, {@code None} or of another class. */
  public <T> Optional<T> find(String field, Class<T> kind) {
    return Optional.ofNullable(fields.get(field)).filter(kind::isInstance).map(kind::cast);
  }

  public SparkNode node(String field) {
    return find(field, SparkNode.class).orElseThrow();
  }

  public String text(String field) {
    return find(field, String.class).orElse("");
  }

  public long number(String field) {
    return find(field, Long.class).orElseThrow();
  }

  public boolean flag(String field) {
    return find(field, Boolean.class).orElse(false);
  }

  public <T> List<T> list(String field, Class<T> kind) {
    return fields.get(field) instanceof List<?> items
        ? items.stream().map(kind::cast).toList()
        : List.of();
  }

  public List<SparkNode> nodes(String field) {
    return list(field, SparkNode.class);
  }

  @Override
  public String toString() {
    return children.isEmpty() ? kind + fields : kind + children;
  }
}
