package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.Slot;
import dev.icebergudf.trino.inliner.internals.Rows;
import io.trino.sql.ir.Expression;
import java.util.ArrayList;
import java.util.List;

/** The values of a call's arguments, and the rows that have what they read. */
record PlannedArguments(Rows rows, List<Expression> values) {
  /** Takes a call whose slots are filled. */
  static PlannedArguments of(Rows input, QueryCall call) {
    Rows rows = input;
    List<Expression> values = new ArrayList<>();
    for (Slot slot : call.slots()) {
      Slot.Planned planned =
          switch (slot.value()) {
            case Slot.InPlace value -> new Slot.Planned(rows, value.expression());
            case Slot.AtEachUse lookup -> lookup.plan().apply(rows);
          };
      rows = planned.rows();
      values.add(planned.expression());
    }
    return new PlannedArguments(rows, values);
  }
}
