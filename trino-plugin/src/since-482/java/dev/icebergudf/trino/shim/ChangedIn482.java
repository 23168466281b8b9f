package dev.icebergudf.trino.shim;

import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.QualifiedName;

/** What changed in the parser of Trino 482. */
public abstract class ChangedIn482 {
  /** The same call of a function with another name. */
  public static FunctionCall rename(FunctionCall call, QualifiedName name) {
    return new FunctionCall(
        call.getLocation().orElseThrow(),
        name,
        call.getWindow(),
        call.getFilter(),
        call.getOrderBy(),
        call.isDistinct(),
        call.getNullTreatment(),
        call.getProcessingMode(),
        call.getArguments());
  }
}
