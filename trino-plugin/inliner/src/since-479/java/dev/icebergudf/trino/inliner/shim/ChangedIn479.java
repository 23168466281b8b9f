package dev.icebergudf.trino.inliner.shim;

import java.util.List;

/** What changed in Trino 479. */
public abstract class ChangedIn479 {
  public static List<io.trino.sql.tree.Expression> fields(io.trino.sql.tree.Row row) {
    return row.getFields().stream().map(io.trino.sql.tree.Row.Field::getExpression).toList();
  }
}
