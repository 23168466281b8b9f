package dev.icebergudf.cli.translate.tospark.invocation;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The place in an original that a rule is applied to. */
public interface Site {
  void note(Difference difference);

  /** The reason is the end of a sentence. */
  UntranslatableException refusal(String reason);

  /** Notes that what the rule writes can fail as it runs. */
  void canFail();

  /** A lambda's variable that hides no name of the author's. */
  Sql variable(String wish);

  /** Whether a name is one of the function's parameters here. */
  boolean isParameter(Sql.Name name);

  /** Applies a rule to values, which are computed just once if the rule copies too much of them. */
  Value share(List<Value> operands, Function<List<Value>, Value> rule);

  default Value share(Value operand, UnaryOperator<Value> rule) {
    return share(List.of(operand), values -> rule.apply(values.get(0)));
  }

  /** Has Trino confirm the type that a rule has derived for an expression of constants. */
  void confirm(String expression, SqlType type);
}
