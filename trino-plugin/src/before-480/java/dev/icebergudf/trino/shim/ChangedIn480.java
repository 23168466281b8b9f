package dev.icebergudf.trino.shim;

import io.trino.spi.function.SchemaFunctionName;

/** What changed in Trino 480, as it was before. */
public abstract class ChangedIn480 extends ChangedIn478 {
  public static String schemaName(SchemaFunctionName name) {
    return name.getSchemaName();
  }

  public static String functionName(SchemaFunctionName name) {
    return name.getFunctionName();
  }
}
