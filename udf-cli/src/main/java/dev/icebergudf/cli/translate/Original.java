package dev.icebergudf.cli.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Map;

/**
 * A body to translate.
 *
 * @param function the name of the function, which is among the library's
 * @param overload the overload, whose current version has a body in the dialect
 * @param library every function that the body may call. They need no body in either dialect.
 */
public record Original(
    FunctionIdentifier function,
    Definition overload,
    Dialect dialect,
    Map<FunctionIdentifier, FunctionMetadata> library) {
  public String sql() {
    return dialect.bodyOf(overload).orElseThrow();
  }

  public Map<String, String> properties() {
    return requireNonNull(library.get(function)).properties();
  }

  public boolean isTableFunction() {
    return overload.functionType() == FunctionType.UDTF;
  }

  /** Whether a null argument gives null or no rows, so that the body need not guard against one. */
  public boolean returnsNullOnNullInput() {
    return overload.currentVersion().onNullInput() == OnNullInput.RETURN_NULL;
  }

  /** The line of the body, from 1, that holds an offset in its text. */
  int lineOf(int offset) {
    String sql = sql();
    String before = sql.substring(0, Math.max(0, Math.min(offset, sql.length())));
    return 1 + CharMatcher.is('\n').countIn(before);
  }
}
