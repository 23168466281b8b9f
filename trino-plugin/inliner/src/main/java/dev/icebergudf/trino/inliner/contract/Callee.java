package dev.icebergudf.trino.inliner.contract;

import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One overload, as the connector offers it to one query. The overload's {@link FunctionId}
 * implements this, and Trino carries that object unchanged to the inliner.
 */
public interface Callee {
  /** The function's own name, which qualifies its parameters. */
  String name();

  /** Where the function is, and so its neighbours. */
  CatalogSchemaName schema();

  /** The catalog of the tables that the body names, if one is set. */
  Optional<String> tableCatalog();

  /** The qualified name and the parameters, for messages. */
  String signature();

  /** In lower case. */
  List<String> parameterNames();

  List<Type> parameterTypes();

  /** For a table function, a row of its columns. */
  Type returnType();

  boolean isSecure();

  boolean returnsNullOnNullInput();

  /** One expression or one query. Throws if the overload is unavailable. */
  String sql();

  /**
   * Picks among the function's table overloads, or throws an error that lists them.
   *
   * @return the overload, and for each of its parameters the position of the argument
   */
  Map.Entry<FunctionMetadata, List<Integer>> pickTableFunction(
      List<Optional<String>> argumentNames, List<Type> argumentTypes);

  /** Adds this overload to a chain of callers, which is opaque here. Throws on recursion. */
  Object enter(@Nullable Object callers);

  /** The error for a failure in the body: it names the overload, and hides a secure body. */
  TrinoException failure(RuntimeException cause);

  /** What a secure function says when it fails on a row. */
  String hiddenFailureMessage();

  /** A place for analyzed bodies, which the connector drops when the query ends. */
  Map<Object, Object> queryState();

  /** The ID that this overload stands behind. */
  FunctionId id();
}
