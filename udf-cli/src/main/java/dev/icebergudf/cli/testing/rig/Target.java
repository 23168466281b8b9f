package dev.icebergudf.cli.testing.rig;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.PrimitiveType;
import java.util.List;

/** An overload to call. */
public record Target(FunctionIdentifier function, Definition overload) {
  public boolean isTable() {
    return overload.functionType() == FunctionType.UDTF;
  }

  public boolean hasBodyFor(Dialect dialect) {
    return overload.currentVersion().sqlFor(dialect.toString()).isPresent();
  }

  /** The arguments are cast to the parameters' types, so that this overload is the one called. */
  public String call(Dialect dialect, List<String> arguments) {
    return Sandbox.function(dialect, function.namespace(), function.name())
        + Streams.zip(arguments.stream(), overload.signature().stream(), dialect.types()::cast)
            .collect(joining(", ", "(", ")"));
  }

  /** A query that gives the result of one call. */
  public String query(Dialect dialect, List<String> arguments) {
    String call = call(dialect, arguments);
    return isTable() ? "SELECT * FROM TABLE(" + call + ")" : "SELECT " + call;
  }

  /** Arguments for a call that is only analyzed. An integer may stand in a LIMIT, so it is 1. */
  public List<String> placeholders() {
    return overload.signature().stream()
        .map(type -> type == PrimitiveType.INT || type == PrimitiveType.LONG ? "1" : "NULL")
        .toList();
  }

  @Override
  public String toString() {
    return function + "(" + overload.definitionId() + ")";
  }
}
