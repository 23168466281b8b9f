package dev.icebergudf.cli.translate.totrino.expression;

import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.sandbox.plan.SparkNode;

/** Translates the direction of a sort. Spark puts nulls first when it ascends, and Trino last. */
public final class SortOrders {
  private SortOrders() {}

  /** What follows a key, such as {@code " DESC"}. */
  public static String direction(SourceBody body, SparkNode order, Sql key) {
    if (!key.type().parts().isEmpty()) {
      throw body.refusal(order, "the engines order lists and structs that hold nulls differently");
    }
    boolean nullsFirst = key.nullable() && order.text("nullOrdering").equals("NullsFirst");
    return (order.text("direction").equals("Descending") ? " DESC" : "")
        + (nullsFirst ? " NULLS FIRST" : "");
  }
}
