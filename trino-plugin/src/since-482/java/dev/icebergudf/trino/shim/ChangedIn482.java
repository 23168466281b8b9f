package dev.icebergudf.trino.shim;

import static io.trino.spi.type.TypeTemplates.typeVariable;

import io.trino.spi.function.Signature;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.QualifiedName;

/** What changed in Trino 482, in which a scalar's parameters have names. */
public abstract class ChangedIn482 extends ChangedIn480 {
  /** A type with no parameters. Throws a {@code TypeNotFoundException} if Trino lacks it. */
  public static Type type(TypeManager types, String name) {
    return types.getType(new TypeDescriptor(name));
  }

  public static void addParameter(Signature.Builder signature, String name, Type type) {
    signature.argumentType(type, name);
  }

  /** Adds a parameter that takes any type, by way of a new type variable. */
  public static void addGenericParameter(
      Signature.Builder signature, String name, String variable) {
    signature.typeVariable(variable).argumentType(typeVariable(variable), name);
  }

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
