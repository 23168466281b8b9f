package dev.icebergudf.trino.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Finds the methods that Trino's generated code calls. */
final class Handles {
  private Handles() {}

  /** A static method of the class that made the lookup. */
  static MethodHandle of(MethodHandles.Lookup owner, String name, MethodType type) {
    try {
      return owner.findStatic(owner.lookupClass(), name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
