package dev.icebergudf.cli.translate.tospark.invocation;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.raise;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.Nulls;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** One use of a rule: its arguments, and the means to fail as the original does. */
public record Invocation(
    String name, List<Value> arguments, OnError onError, Grouping grouping, Site site) {
  /** Operators that can give a value for a null operand. */
  private static final Set<String> READING_NULL =
      Set.of("IS NULL", "IF", "CASE", "coalesce", "array", "concat_ws", "->");

  public int size() {
    return arguments.size();
  }

  public Value argument(int position) {
    return arguments.get(position);
  }

  /** An argument that must be an array, a map or a row, which a bare NULL is not. */
  public Value nested(int position) {
    if (!Types.isNested(type(position))) {
      throw refusal("its NULL needs a cast");
    }
    return argument(position);
  }

  public Sql sql(int position) {
    return argument(position).sql();
  }

  public SqlType type(int position) {
    return argument(position).type();
  }

  /** A call of a function of Spark's with the same arguments. */
  public Sql callOf(String function) {
    return call(function, arguments.stream().map(Value::sql).toList());
  }

  /** The same call in Spark. */
  public Sql same() {
    return callOf(name);
  }

  /** This invocation with other arguments, for a rule that builds on another. */
  public Invocation with(Value... others) {
    return new Invocation(name, List.of(others), onError, grouping, site);
  }

  public Invocation with(OnError other) {
    return new Invocation(name, arguments, other, grouping, site);
  }

  public String constantText(int position, String role) {
    return sql(position)
        .constant(String.class)
        .orElseThrow(() -> refusal("its " + role + " is not a constant"));
  }

  public long constantNumber(int position, String role) {
    return sql(position)
        .constant(Long.class)
        .orElseThrow(() -> refusal("its " + role + " is not a constant"));
  }

  public void note(Difference difference) {
    site.note(difference);
  }

  public void noteIf(boolean applies, Difference difference) {
    if (applies) {
      note(difference);
    }
  }

  public UntranslatableException refusal(String reason) {
    return site.refusal(reason);
  }

  public Sql variable(String wish) {
    return site.variable(wish);
  }

  /** Whether the rule must give null for an error. Only a rule that can fail may ask. */
  public boolean isTried() {
    if (onError == OnError.REFUSE) {
      throw refusal("Spark has no TRY, and a null in place of this error would not reach the TRY");
    }
    if (onError == OnError.RAISE) {
      site.canFail();
    }
    return onError == OnError.GIVE_NULL;
  }

  /** States that the rule can fail, and has no form that gives null instead. */
  public void cannotBeTried() {
    if (onError != OnError.RAISE) {
      throw refusal("Spark has no TRY, and no form of this that gives null for an error");
    }
    site.canFail();
  }

  /** A cast of Spark's that can fail. */
  public Sql failingCast(Sql value, SqlType type) {
    return isTried() ? tryCast(value, type) : cast(value, type);
  }

  /** An error, or the null that stands for one. */
  public Sql failure(String message) {
    return isTried() ? NULL : raise(message);
  }

  /** A result, or an error where a condition holds and no argument is null. */
  public Sql failIf(Sql condition, String message, Sql result) {
    return condition.is(false) ? result : unless(condition, failure(message), result);
  }

  /** A result, or another where a condition holds and no argument is null. */
  public Sql unless(Sql condition, Sql special, Sql result) {
    if (special.isNullLiteral()) {
      return ifElse(condition, special, result);
    }
    List<Sql> conditions = new ArrayList<>(List.of(condition));
    arguments.stream()
        .map(Value::sql)
        .filter(argument -> !needs(condition, argument))
        .forEach(argument -> conditions.add(Nulls.noneIsNull(argument)));
    return ifElse(and(conditions), special, result);
  }

  /** Null where an argument is, for a function of Spark's that passes over nulls. */
  public Sql nullIfAnyIs(Sql result) {
    // One that can fail goes first, so that the null of another does not hide its error.
    List<Sql> ordered =
        arguments.stream()
            .map(Value::sql)
            .sorted(Comparator.comparing(each -> !each.has(Sql.Trait.FALLIBLE)))
            .toList();
    return ifElse(Nulls.anyIsNull(ordered), NULL, result);
  }

  /** Whether a condition cannot hold while an argument is null. */
  private boolean needs(Sql condition, Sql argument) {
    if (condition.layout().equals(argument.layout())) {
      return true;
    }
    if (!(condition.form() instanceof Sql.Operation operation)
        || READING_NULL.contains(operation.operator())
        || arguments.stream().anyMatch(other -> other.sql().layout().equals(condition.layout()))) {
      return false;
    }
    return operation.operator().equals("OR")
        ? operation.operands().stream().allMatch(operand -> needs(operand, argument))
        : operation.operands().stream().anyMatch(operand -> needs(operand, argument));
  }
}
