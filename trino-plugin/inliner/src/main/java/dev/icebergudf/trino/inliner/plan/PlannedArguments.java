package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.internals.PlannedRows;
import io.trino.sql.ir.Expression;
import java.util.ArrayList;
import java.util.List;

/** The values of a call's arguments, and the rows that have what they read. */
record PlannedArguments(PlannedRows rows, List<Expression> values) {
  /** Takes a call whose slots are filled. */
  static PlannedArguments of(PlannedRows input, QueryCall call) {
    PlannedRows rows = input;
    List<Expression> values = new ArrayList<>();
    for (ParameterSlot slot : call.slots()) {
      ParameterSlot.Planned planned =
          switch (slot.value()) {
            case ParameterSlot.InPlace value -> new ParameterSlot.Planned(rows, value.expression());
            case ParameterSlot.AtEachUse lookup -> lookup.plan().apply(rows);
          };
      rows = planned.rows();
      values.add(planned.expression());
    }
    return new PlannedArguments(rows, values);
  }
}
