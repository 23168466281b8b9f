package dev.icebergudf.cli.translate.sql;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.enclose;
import static dev.icebergudf.cli.translate.sql.Expressions.infix;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.Expressions.subquery;
import static dev.icebergudf.cli.translate.sql.Layout.SPACE;
import static dev.icebergudf.cli.translate.sql.Layout.text;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Builds conditions and the expressions that choose by them. What constants and nullability decide
 * is left out, so a rule can write a guard in full and it appears only where it is needed.
 */
public final class Conditions {
  /** One WHEN of a CASE. */
  public record When(Sql condition, Sql result) {}

  private Conditions() {}

  /** A comparison as it is given, such as one that the author wrote. */
  public static Sql comparison(Sql left, String operator, Sql right) {
    return infix(left, operator, Precedence.COMPARISON, right).typed(BOOLEAN);
  }

  /** A comparison by one of {@code = <> < <= > >=}. Constants decide it where they can. */
  public static Sql compare(Sql left, String operator, Sql right) {
    OptionalInt order = orderOf(left, right, operator);
    if (order.isEmpty()) {
      return comparison(left, operator, right);
    }
    int sign = order.getAsInt();
    return literal(operator.contains(sign == 0 ? "=" : sign < 0 ? "<" : ">"));
  }

  public static Sql compare(Sql left, String operator, long right) {
    return compare(left, operator, literal(right));
  }

  private static OptionalInt orderOf(Sql left, Sql right, String operator) {
    Optional<BigDecimal> a = number(left);
    Optional<BigDecimal> b = number(right);
    if (a.isPresent() && b.isPresent()) {
      return OptionalInt.of(a.get().compareTo(b.get()));
    }
    Optional<String> s = left.constant(String.class);
    Optional<String> t = right.constant(String.class);
    return s.isPresent() && t.isPresent() && (operator.equals("=") || operator.equals("<>"))
        ? OptionalInt.of(s.get().compareTo(t.get()))
        : OptionalInt.empty();
  }

  /** The value of a literal that is a finite number. */
  public static Optional<BigDecimal> number(Sql value) {
    return value
        .constant(Number.class)
        .filter(number -> Double.isFinite(number.doubleValue()))
        .map(number -> new BigDecimal(number.toString()));
  }

  public static Sql isNull(Sql value) {
    return value.nullable() && !value.isNullLiteral()
        ? predicate(value, "IS NULL")
        : literal(value.isNullLiteral());
  }

  public static Sql isNotNull(Sql value) {
    return value.nullable() && !value.isNullLiteral()
        ? predicate(value, "IS NOT NULL")
        : literal(!value.isNullLiteral());
  }

  /** A value and words such as {@code IS NULL}, as they are given. It is never null. */
  public static Sql predicate(Sql value, String words) {
    Layout layout = value.at(Precedence.CONCATENATION).then(" " + words);
    return Sql.of(words, List.of(value), Precedence.COMPARISON, layout)
        .typed(BOOLEAN)
        .withNullable(false);
  }

  /** Three operands and the words between them, as BETWEEN and AND, or LIKE and ESCAPE. */
  public static Sql predicate(Sql value, String first, Sql second, String third, Sql last) {
    Layout layout =
        Layout.sequence(
            value.at(Precedence.CONCATENATION),
            text(" " + first + " "),
            second.at(Precedence.CONCATENATION),
            text(" " + third + " "),
            last.at(Precedence.CONCATENATION));
    return Sql.of(first, List.of(value, second, last), Precedence.COMPARISON, layout)
        .typed(BOOLEAN);
  }

  /** The operator is IN or NOT IN. */
  public static Sql in(Sql value, String operator, List<Sql> items) {
    return comparison(value, operator, enclose("()", "(", items, ")"));
  }

  public static Sql exists(Layout query) {
    return prefix("EXISTS ", subquery(query)).typed(BOOLEAN).withNullable(false);
  }

  public static Sql not(Sql condition) {
    Optional<Boolean> known = condition.constant(Boolean.class);
    if (known.isPresent()) {
      return literal(!known.get());
    }
    return condition
        .operandsOf("IS NULL")
        .map(operands -> predicate(operands.get(0), "IS NOT NULL"))
        .orElseGet(
            () -> {
              Layout layout = Layout.sequence(text("NOT "), condition.at(Precedence.UNARY));
              return Sql.of("NOT", List.of(condition), Precedence.NOT, layout).typed(BOOLEAN);
            });
  }

  public static Sql and(Sql... conditions) {
    return and(List.of(conditions));
  }

  public static Sql and(List<Sql> conditions) {
    return connect(conditions, Precedence.AND, false);
  }

  public static Sql or(Sql... conditions) {
    return or(List.of(conditions));
  }

  public static Sql or(List<Sql> conditions) {
    return connect(conditions, Precedence.OR, true);
  }

  private static Sql connect(List<Sql> conditions, Precedence operator, boolean decisive) {
    if (conditions.stream().anyMatch(each -> each.is(decisive))) {
      return literal(decisive);
    }
    return conditions.stream()
        .filter(each -> !each.is(!decisive))
        .reduce((left, right) -> chain(left, operator, right))
        .orElse(literal(!decisive));
  }

  /** AND and OR are associative, so an operand with the same operator needs no brackets. */
  private static Sql chain(Sql left, Precedence operator, Sql right) {
    return right
        .operandsOf(operator.name())
        .map(parts -> chain(chain(left, operator, parts.get(0)), operator, parts.get(1)))
        .orElseGet(() -> infix(left, operator.name(), operator, right).typed(BOOLEAN));
  }

  /** {@code IF(condition, result, otherwise)}, or the branch that a constant condition takes. */
  public static Sql ifElse(Sql condition, Sql result, Sql otherwise) {
    if (condition.isConstant()) {
      return condition.is(true) ? result : otherwise;
    }
    return choice(call("IF", condition, result, otherwise), List.of(result, otherwise));
  }

  /** A CASE without the branches that constants rule out, or an IF if one branch is left. */
  public static Sql choose(List<When> branches, Sql otherwise) {
    List<When> open = new ArrayList<>();
    Sql last = otherwise;
    for (When branch : branches) {
      if (branch.condition().is(true)) {
        last = branch.result();
        break;
      }
      if (!branch.condition().isConstant()) {
        open.add(branch);
      }
    }
    return switch (open.size()) {
      case 0 -> last;
      case 1 -> ifElse(open.get(0).condition(), open.get(0).result(), last);
      default ->
          caseOf(Optional.empty(), open, Optional.of(last).filter(value -> !value.equals(NULL)));
    };
  }

  /** A CASE as it is given. With an operand, each condition is a value to compare that with. */
  public static Sql caseOf(Optional<Sql> operand, List<When> branches, Optional<Sql> otherwise) {
    List<Sql> operands = new ArrayList<>(operand.stream().toList());
    List<Sql> results = new ArrayList<>();
    List<Layout> lines = new ArrayList<>();
    for (When branch : branches) {
      operands.addAll(List.of(branch.condition(), branch.result()));
      results.add(branch.result());
      lines.add(
          Layout.group(
              text("WHEN "),
              branch.condition().layout(),
              Layout.indented(SPACE, text("THEN "), branch.result().layout())));
    }
    otherwise.ifPresent(operands::add);
    otherwise.ifPresent(value -> lines.add(Layout.sequence(text("ELSE "), value.layout())));
    results.add(otherwise.orElse(NULL));
    Layout head =
        operand.map(value -> Layout.sequence(text("CASE "), value.layout())).orElse(text("CASE"));
    Layout layout =
        Layout.group(head, Layout.indented(SPACE, Layout.join(SPACE, lines)), SPACE, text("END"));
    return choice(Sql.of("CASE", operands, Precedence.PRIMARY, layout), results);
  }

  /** The first value that is not null. Those after one that is never null are left out. */
  public static Sql coalesce(Sql... values) {
    List<Sql> reached = new ArrayList<>();
    for (Sql value : values) {
      if (reached.stream().allMatch(Sql::nullable)) {
        reached.addAll(value.operandsOf("coalesce").orElse(List.of(value)));
      }
    }
    return reached.size() == 1
        ? reached.get(0)
        : choice(call("coalesce", reached), reached)
            .withNullable(reached.stream().allMatch(Sql::nullable));
  }

  /** It has the type of its results, if they agree on one. */
  private static Sql choice(Sql whole, List<Sql> results) {
    List<SqlType> types =
        results.stream().filter(each -> !each.equals(NULL)).map(Sql::type).distinct().toList();
    return whole
        .typed(types.size() == 1 ? types.get(0) : UNKNOWN)
        .withNullable(results.stream().anyMatch(Sql::nullable));
  }
}
