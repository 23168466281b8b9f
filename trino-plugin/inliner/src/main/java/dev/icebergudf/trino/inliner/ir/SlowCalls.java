package dev.icebergudf.trino.inliner.ir;

import com.google.common.collect.MapMaker;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Pattern;

/** The calls that take several times as long as a lookup of their operands in a memo would. */
public final class SlowCalls {
  /** The built-ins that match patterns, parse, format or hash. */
  private static final Pattern BUILT_INS =
      Pattern.compile(
          "regexp_.*|url_.*|(?!json_format).*json.*|md5|sha\\d+|hmac_.*|levenshtein_distance"
              + "|date_(parse|format)|(parse|format)_datetime|from_iso8601_.*|\\$format|word_stem");

  /** These are known by identity, which the optimizer keeps, so each goes with its query. */
  private static final Set<FunctionId> ROUTINES =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  private SlowCalls() {}

  /** Notes that a routine holds a slow call, which a plan cannot show. */
  public static void addRoutine(FunctionId id) {
    ROUTINES.add(id);
  }

  public static boolean isSlow(Expression node) {
    return node instanceof Call call
        && TrinoRelease.builtInName(call.function())
            .map(name -> BUILT_INS.matcher(name).matches())
            .orElseGet(() -> ROUTINES.contains(call.function().functionId()));
  }

  /** The slow calls in an expression, and in the bodies that it calls. */
  public static long count(Expression node) {
    long count = InlinedBody.of(node).map(InlinedBody::slowCalls).orElse(isSlow(node) ? 1L : 0L);
    for (Expression child : node.children()) {
      count += count(child);
    }
    return count;
  }
}
