package dev.icebergudf.spark.command;

import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Stands in for a table catalog when {@code spark.catalog} asks about one of its SQL functions. */
record OneFunctionCatalog(String name, Described function) implements FunctionCatalog {
  /** A function as Spark describes it. */
  record Described(String name, String description) implements UnboundFunction {
    @Override
    public BoundFunction bind(StructType inputType) {
      throw new UnsupportedOperationException(name + " is a SQL function, which is called by name");
    }
  }

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {}

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return new Identifier[] {Identifier.of(namespace, function.name())};
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) {
    return function;
  }
}
