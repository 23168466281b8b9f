package dev.icebergudf.cli.translate.totrino.expression;

import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.List;

/** What the names in an expression mean at its place in a body. */
public interface Scope {
  /** A query within an expression, and the types that its columns have in Trino. */
  record Subquery(Layout layout, List<SqlType> types) {}

  /** A column of the rows that the expression reads, or of an outer query. */
  Sql column(SparkNode attribute);

  /** Whether a column or an alias could hide a parameter of this name. */
  boolean hides(String name);

  Subquery subquery(SparkNode plan);

  /** The keys of an ORDER BY that gives the order in which a subquery has sorted the rows. */
  List<Layout> inputOrder();
}
