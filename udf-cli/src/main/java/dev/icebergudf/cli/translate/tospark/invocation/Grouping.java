package dev.icebergudf.cli.translate.tospark.invocation;

import static dev.icebergudf.cli.translate.sql.Expressions.enclose;
import static dev.icebergudf.cli.translate.sql.Expressions.suffixed;

import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * The clauses of a call of an aggregate or a window function.
 *
 * @param order the keys of its own ORDER BY
 * @param window what follows OVER
 */
public record Grouping(
    boolean isDistinct,
    List<SortKey> order,
    Optional<Sql> filter,
    boolean ignoresNulls,
    Optional<Layout> window) {
  public static final Grouping NONE =
      new Grouping(false, List.of(), Optional.empty(), false, Optional.empty());

  /** A key of an ORDER BY. */
  public record SortKey(Value value, boolean isDescending, boolean nullsFirst) {}

  public Grouping withoutDistinct() {
    return new Grouping(false, order, filter, ignoresNulls, window);
  }

  /** A call of one of Spark's functions with these clauses, but for the order. */
  public Sql apply(String function, Sql... arguments) {
    Sql whole =
        enclose(function, function + (isDistinct ? "(DISTINCT " : "("), List.of(arguments), ")");
    if (filter.isPresent()) {
      Layout where = Layout.enclosed("(WHERE ", filter.get().layout(), ")");
      whole = suffixed(whole, "FILTER", where, List.of(filter.get()));
    }
    if (ignoresNulls) {
      whole = suffixed(whole, "IGNORE", Layout.text("NULLS"), List.of());
    }
    return window.isPresent()
        ? suffixed(whole, "OVER", window.get(), List.of()).with(Sql.Trait.WINDOW).orNull()
        : whole.with(Sql.Trait.AGGREGATE).orNull();
  }
}
