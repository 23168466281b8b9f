package dev.icebergudf.trino.inliner.body;

import static java.util.Objects.requireNonNull;

import dev.icebergudf.trino.inliner.internals.PlannedRows;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One parameter of one call whose body holds a query, and what stands in its place. */
public final class ParameterSlot {
  /** What the planner puts where the body names the parameter. */
  public sealed interface Value {}

  /** A constant, a column, or an expression over columns. */
  public record InPlace(Expression expression) implements Value {}

  /**
   * An argument that has a subquery and reads no column. It is planned anew at each use, as it
   * would be written out, so that the body does not become correlated.
   *
   * @param queries how many queries each use adds to the plan
   */
  public record AtEachUse(Function<PlannedRows, Planned> plan, long queries) implements Value {}

  /** An expression, and the rows that have what it reads. */
  public record Planned(PlannedRows rows, Expression expression) {}

  private final io.trino.sql.tree.Expression argument;
  private final Optional<Constant> constant;
  private @Nullable Value value;
  private boolean takesColumns = true;

  /** Takes the argument as the call has it, and its value if that is known before planning. */
  public ParameterSlot(io.trino.sql.tree.Expression argument, Optional<Constant> constant) {
    this.argument = argument;
    this.constant = constant;
    this.value = constant.map(InPlace::new).orElse(null);
  }

  public io.trino.sql.tree.Expression argument() {
    return argument;
  }

  public Optional<Constant> constant() {
    return constant;
  }

  /** Whether Trino would let a column of an outer query stand at every use of the parameter. */
  public boolean takesColumns() {
    return takesColumns;
  }

  void forbidColumns() {
    takesColumns = false;
  }

  public Value value() {
    return requireNonNull(value, "the argument is not planned");
  }

  /** Called each time that the call is planned, as it is for each use of a WITH query. */
  public void fill(Value planned) {
    value = planned;
  }
}
