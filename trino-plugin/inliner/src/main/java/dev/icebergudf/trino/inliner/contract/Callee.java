package dev.icebergudf.trino.inliner.contract;

import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionKind;
import io.trino.spi.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One overload, as the connector offers it to one query. The overload's {@link FunctionId}
 * implements this, and Trino carries that object unchanged to the inliner.
 */
public interface Callee {
  /** The ID that this overload stands behind. */
  FunctionId id();

  CatalogSchemaName schema();

  /** The function's own name, which qualifies its parameters. */
  String functionName();

  /** The catalog of the tables that the body names, if one is set. */
  Optional<String> tableCatalog();

  /** In lower case. */
  List<String> parameterNames();

  List<Type> parameterTypes();

  /** For a table function, a row of its columns. */
  Type returnType();

  DeclaredType declaredParameter(int position);

  /** The number of a table function's columns, and 1 for a scalar. */
  int resultCount();

  /** A column of a table function, or at position 0 the result of a scalar. */
  DeclaredType declaredResult(int position);

  boolean isSecure();

  /** If the function is deprecated, its name, and then any advice of its author. */
  Optional<String> deprecation();

  boolean returnsNullOnNullInput();

  /** Whether the body's own text is a query or has a subquery. */
  boolean holdsQuery();

  /** Whether the body is {@code SELECT e}, of which {@link #sql} gives {@code e}. */
  boolean isBareSelect();

  /**
   * The body: one expression for a scalar, and one query for a table function.
   *
   * @param constants each parameter's value, for LIMIT and OFFSET, or null where it has none
   */
  String sql(List<@Nullable Object> constants);

  /** Throws if a call that spells the schema and the name so means another function. */
  void checkSpelling(String schema, String name);

  /** Throws if the function is secure, and its body may not stand in a plan. */
  void checkInlinable();

  /** What a secure function says when it fails on a row. */
  String hiddenFailureMessage();

  /**
   * Picks among all the overloads of this function. Throws if none fits, or if the one that does is
   * unavailable.
   *
   * @param literals for each argument that is written out, a Boolean, BigDecimal, Double, String,
   *     LocalDate or LocalDateTime; a List for an array or a row; or a Map. These may hold nulls.
   */
  Pick pick(
      FunctionKind kind,
      List<Optional<String>> names,
      List<Type> types,
      List<Optional<Object>> literals);

  /** Whether a test wants each call that can be outlined to be. */
  boolean forcesOutline();

  /** Whether a test wants each call that can be memoized to be. */
  boolean forcesMemo();

  /** Starts to write out a call that stands in the query itself. */
  Expansion expand();

  /** What the inliner keeps for this query, made at first use and dropped when the query ends. */
  Object queryState(Supplier<Object> initial);
}
