package dev.icebergudf.trino.shim;

import io.trino.spi.function.Signature;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeSignature;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.QualifiedName;

/** What changed in Trino 482, as it was before: a scalar's parameters have no names. */
public abstract class ChangedIn482 extends ChangedIn480 {
  public static Type type(TypeManager types, String name) {
    return types.getType(new TypeSignature(name));
  }

  public static void addParameter(Signature.Builder signature, String name, Type type) {
    signature.argumentType(type);
  }

  public static void addGenericParameter(
      Signature.Builder signature, String name, String variable) {
    signature.typeVariable(variable).argumentType(new TypeSignature(variable));
  }

  /** The same call of a function with another name. */
  public static FunctionCall rename(FunctionCall call, QualifiedName name) {
    return new FunctionCall(
        call.getLocation(),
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
