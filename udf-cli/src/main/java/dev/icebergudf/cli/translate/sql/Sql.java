package dev.icebergudf.cli.translate.sql;

import static dev.icebergudf.cli.translate.sql.Expressions.constant;

import com.google.common.collect.Sets;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expression of a translation, with what is known of its value. {@link Expressions} and {@link
 * Conditions} build them.
 *
 * @param form what it is at the top, for rules that simplify
 * @param type its type in the target engine, or {@code UNKNOWN} if no rule has stated one
 * @param nullable false only if it is never null
 * @param traits what it holds, at any depth
 */
public record Sql(
    Layout layout,
    Precedence precedence,
    Form form,
    SqlType type,
    boolean nullable,
    Set<Trait> traits) {
  /** What limits the places where an expression may be written. */
  public enum Trait {
    /** Each copy of it has a value of its own. */
    VOLATILE,
    /** An operation that can fail as it runs. */
    FALLIBLE,
    /** A subquery, which cannot stand in a lambda. */
    SUBQUERY,
    /** An aggregate, which cannot stand in a lambda or in another aggregate. */
    AGGREGATE,
    /** A window function, which can stand only in a SELECT list or an ORDER BY. */
    WINDOW
  }

  /** The top of an expression. */
  public sealed interface Form {}

  /**
   * A literal.
   *
   * @param value null, or a Boolean, Long, BigDecimal, Double, String, LocalDate, LocalDateTime or
   *     Duration
   */
  public record Constant(@Nullable Object value) implements Form {}

  /** A parameter, a column or a lambda's variable. */
  public record Name(List<String> parts) implements Form {}

  /**
   * Anything else.
   *
   * @param operator a function's name, an operator or a keyword, such as {@code IS NULL}
   */
  public record Operation(String operator, List<Sql> operands) implements Form {}

  /** An expression that is null if an operand is, and holds what they hold. */
  public static Sql of(String operator, List<Sql> operands, Precedence precedence, Layout layout) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    operands.forEach(operand -> traits.addAll(operand.traits));
    return new Sql(
        layout,
        precedence,
        new Operation(operator, operands),
        SqlType.Simple.UNKNOWN,
        operands.stream().anyMatch(Sql::nullable),
        traits);
  }

  /** States the type that it has. It writes no cast. */
  public Sql typed(SqlType actual) {
    return new Sql(layout, precedence, form, actual, nullable, traits);
  }

  public Sql withNullable(boolean canBeNull) {
    return new Sql(layout, precedence, form, type, canBeNull, traits);
  }

  /** States that it can be null though no operand is, as {@code element_at} can. */
  public Sql orNull() {
    return withNullable(true);
  }

  public Sql with(Trait trait) {
    return new Sql(layout, precedence, form, type, nullable, Sets.union(traits, Set.of(trait)));
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Its value, if it is a literal of that class. */
  public <T> Optional<T> constant(Class<T> kind) {
    return form instanceof Constant constant && kind.isInstance(constant.value())
        ? Optional.of(kind.cast(constant.value()))
        : Optional.empty();
  }

  public boolean isConstant() {
    return form instanceof Constant;
  }

  /** Whether it is the literal with this value. A whole number is a Long. */
  public boolean is(Object value) {
    return form instanceof Constant constant && value.equals(constant.value());
  }

  public boolean isNullLiteral() {
    return form instanceof Constant constant && constant.value() == null;
  }

  /** Whether the two are one expression, or the same name or literal. */
  public boolean isSameAs(Sql other) {
    return layout.equals(other.layout) || (!(form instanceof Operation) && form.equals(other.form));
  }

  /** Its operands, if it is that operation. */
  public Optional<List<Sql>> operandsOf(String operator) {
    return form instanceof Operation operation && operation.operator().equals(operator)
        ? Optional.of(operation.operands())
        : Optional.empty();
  }

  /** Its text, in brackets if it holds together less tightly than a place needs. */
  public Layout at(Precedence needed) {
    return precedence.compareTo(needed) < 0 ? Layout.bracketed(layout) : layout;
  }

  @Override
  public String toString() {
    return layout.format(Dialect.TRINO);
  }
}
