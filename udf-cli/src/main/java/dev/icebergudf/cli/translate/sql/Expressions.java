package dev.icebergudf.cli.translate.sql;

import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Layout.SPACE;
import static dev.icebergudf.cli.translate.sql.Layout.text;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds expressions that both dialects write alike. A result is taken to be null only if an
 * operand is, so a rule says {@link Sql#orNull} of any other. {@link Conditions} has those that
 * simplify.
 */
public final class Expressions {
  public static final Sql NULL = constant(null, UNKNOWN, text("NULL"));
  public static final Sql TRUE = constant(true, BOOLEAN, text("true"));
  public static final Sql FALSE = constant(false, BOOLEAN, text("false"));

  private Expressions() {}

  /** A literal in a spelling of the caller's, such as {@code 5L} or {@code DATE '2025-12-30'}. */
  public static Sql constant(@Nullable Object value, SqlType type, Layout text) {
    boolean isSigned = value instanceof Number && value.toString().startsWith("-");
    return new Sql(
        text,
        isSigned ? Precedence.UNARY : Precedence.PRIMARY,
        new Sql.Constant(value),
        type,
        value == null,
        Set.of());
  }

  public static Sql literal(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Sql literal(long value) {
    return constant(value, value == (int) value ? INTEGER : BIGINT, text(Long.toString(value)));
  }

  public static Sql literal(String value) {
    return constant(value, VARCHAR, Layout.spelled(dialect -> dialect.string(value)));
  }

  /** A double. */
  public static Sql literal(double value) {
    if (!Double.isFinite(value)) {
      return constant(value, DOUBLE, text("CAST('" + value + "' AS double)"));
    }
    String digits = Double.toString(value).replace('E', 'e').replaceFirst("\\.0(?=e|$)", "");
    return constant(value, DOUBLE, text(digits.contains("e") ? digits : digits + "e0"));
  }

  /** A parameter, a column or a variable, which may be null. */
  public static Sql name(List<String> parts, SqlType type) {
    return new Sql(
        Layout.identifier(parts), Precedence.PRIMARY, new Sql.Name(parts), type, true, Set.of());
  }

  public static Sql name(String name, SqlType type) {
    return name(List.of(name), type);
  }

  /** Text that has no operands and is never null, such as {@code current_date} or {@code *}. */
  public static Sql keyword(String text) {
    return Sql.of(text, List.of(), Precedence.PRIMARY, text(text));
  }

  public static Sql call(String function, Sql... arguments) {
    return call(function, List.of(arguments));
  }

  /** The function's name is written as it is given. */
  public static Sql call(String function, List<Sql> arguments) {
    return enclose(function, function + "(", arguments, ")");
  }

  /** A list between two marks, such as {@code ARRAY[} and {@code ]}. */
  public static Sql enclose(String operator, String open, List<Sql> items, String close) {
    Layout layout =
        items.isEmpty()
            ? text(open + close)
            : Layout.enclosed(open, Layout.commas(layouts(items)), close);
    return Sql.of(operator, items, Precedence.PRIMARY, layout);
  }

  /**
   * A call whose arguments are set apart by keywords. {@code special("trim", "BOTH {} FROM {}", a,
   * b)} is {@code trim(BOTH a FROM b)}.
   */
  public static Sql special(String function, String pattern, Sql... operands) {
    List<String> pieces = Splitter.on("{}").splitToList(pattern);
    List<Layout> parts = new ArrayList<>(List.of(text(pieces.get(0))));
    for (int i = 0; i < operands.length; i++) {
      parts.add(operands[i].at(Precedence.CONCATENATION));
      parts.add(text(pieces.get(i + 1)));
    }
    Layout content = Layout.sequence(parts.toArray(Layout[]::new));
    return Sql.of(
        function,
        List.of(operands),
        Precedence.PRIMARY,
        Layout.enclosed(function + "(", content, ")"));
  }

  /** A binary operator. A chain of one precedence is broken before each of its operators. */
  public static Sql infix(Sql left, String operator, Precedence precedence, Sql right) {
    boolean isChain = left.precedence() == precedence && precedence != Precedence.COMPARISON;
    Layout first = isChain ? left.layout().ungrouped() : left.at(precedence.ofOperand());
    Layout second = right.at(precedence.ofOperand());
    Layout layout =
        precedence == Precedence.COMPARISON
            ? Layout.sequence(first, text(" " + operator + " "), second)
            : Layout.group(first, Layout.indented(SPACE, text(operator + " "), second));
    return Sql.of(operator, List.of(left, right), precedence, layout);
  }

  public static Sql plus(Sql left, Sql right) {
    return infix(left, "+", Precedence.ADDITION, right);
  }

  public static Sql minus(Sql left, Sql right) {
    return infix(left, "-", Precedence.ADDITION, right);
  }

  /** A sum in which whole numbers are added up, and zero is left out. */
  public static Sql shifted(Sql value, long amount) {
    Optional<Long> known = value.constant(Long.class);
    if (known.isPresent()) {
      return literal(known.get() + amount);
    }
    Optional<List<Sql>> difference =
        value
            .operandsOf("-")
            .filter(parts -> parts.size() == 2 && parts.get(1).constant(Long.class).isPresent());
    if (difference.isPresent()) {
      Sql start = difference.get().get(0);
      long rest = amount - difference.get().get(1).constant(Long.class).orElseThrow();
      // A length is too small to overflow, whichever way the numbers are added.
      if ((rest == 0 && start.form() instanceof Sql.Name)
          || start
              .operandsOf("length")
              .filter(parts -> parts.get(0).form() instanceof Sql.Name)
              .isPresent()) {
        return shifted(start, rest);
      }
    }
    return amount == 0
        ? value
        : (amount > 0 ? plus(value, literal(amount)) : minus(value, literal(-amount)))
            .typed(value.type());
  }

  public static Sql times(Sql left, Sql right) {
    return infix(left, "*", Precedence.MULTIPLICATION, right);
  }

  public static Sql divide(Sql left, Sql right) {
    return infix(left, "/", Precedence.MULTIPLICATION, right);
  }

  public static Sql modulo(Sql left, Sql right) {
    return infix(left, "%", Precedence.MULTIPLICATION, right);
  }

  public static Sql concat(Sql left, Sql right) {
    return infix(left, "||", Precedence.CONCATENATION, right);
  }

  /** An operator before a value, such as a sign. */
  public static Sql prefix(String operator, Sql operand) {
    Layout layout = Layout.sequence(text(operator), operand.at(Precedence.PRIMARY));
    return Sql.of(operator, List.of(operand), Precedence.UNARY, layout).typed(operand.type());
  }

  /** A call followed by a clause, such as FILTER or OVER, that holds further operands. */
  public static Sql suffixed(Sql call, String keyword, Layout clause, List<Sql> operands) {
    Layout layout = Layout.sequence(call.layout(), text(" " + keyword + " "), clause);
    List<Sql> all = Stream.concat(Stream.of(call), operands.stream()).toList();
    return Sql.of(keyword, all, Precedence.PRIMARY, layout)
        .typed(call.type())
        .withNullable(call.nullable());
  }

  public static Sql cast(Sql value, SqlType type) {
    return conversion("CAST", value, type);
  }

  public static Sql tryCast(Sql value, SqlType type) {
    return conversion("TRY_CAST", value, type).orNull();
  }

  private static Sql conversion(String keyword, Sql value, SqlType type) {
    Layout content = Layout.sequence(value.layout(), text(" AS "), Layout.spelled(type::spell));
    return Sql.of(
            keyword,
            List.of(value),
            Precedence.PRIMARY,
            Layout.enclosed(keyword + "(", content, ")"))
        .typed(type);
  }

  public static Sql subscript(Sql collection, Sql index) {
    Layout layout =
        Layout.sequence(collection.at(Precedence.PRIMARY), text("["), index.layout(), text("]"));
    return Sql.of("[]", List.of(collection, index), Precedence.PRIMARY, layout).orNull();
  }

  public static Sql field(Sql row, String name) {
    Layout layout = Layout.sequence(row.at(Precedence.PRIMARY), text("."), Layout.identifier(name));
    return Sql.of(".", List.of(row), Precedence.PRIMARY, layout).orNull();
  }

  /** The variables are {@link #name}s. The lambda has its body's type, and is never null. */
  public static Sql lambda(List<Sql> variables, Sql body) {
    Layout list = Layout.join(text(", "), layouts(variables));
    Layout head = variables.size() == 1 ? list : Layout.sequence(text("("), list, text(")"));
    Layout layout = Layout.lambda(head, text(" -> "), body.layout());
    return Sql.of("->", List.of(body), Precedence.OR, layout)
        .typed(body.type())
        .withNullable(false);
  }

  public static Sql lambda(Sql variable, Sql body) {
    return lambda(List.of(variable), body);
  }

  /** A query in brackets, as a value or as the right side of IN. */
  public static Sql subquery(Layout query) {
    return Sql.of("SELECT", List.of(), Precedence.PRIMARY, Layout.bracketed(query))
        .with(Sql.Trait.SUBQUERY)
        .orNull();
  }

  public static List<Layout> layouts(List<Sql> expressions) {
    return expressions.stream().map(Sql::layout).toList();
  }
}
