package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.it.rules.QueryFunction.Trait;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A call site with its functions and arguments chosen. Its two texts hold each call as {@code
 * @name{key}}, which the engine and the {@link Oracle} spell in their own ways.
 *
 * @param functions those that the texts call, by name
 * @param inlineCallers whether the callers are VALUES, and not a table
 * @param legacySession whether Spark runs it with settings that must not reach a body
 */
record GeneratedStatement(
    CallSite site,
    Map<String, QueryFunction> functions,
    List<ArgumentKind> arguments,
    boolean inlineCallers,
    boolean legacySession,
    String sql,
    String reference) {
  private static final Pattern INNERMOST_CALL = Pattern.compile("@(\\w+)\\{([^{}]*)}");

  /** Whether the engine must run it, and may not refuse it. */
  boolean isCommon() {
    return site.common()
        && functions.values().stream().allMatch(function -> function.has(Trait.COMMON))
        && !arguments.contains(ArgumentKind.VOLATILE);
  }

  /** Writes each call in one of the texts, given its function and the SQL for its key. */
  String spell(String text, BiFunction<QueryFunction, String, String> call) {
    Matcher calls = INNERMOST_CALL.matcher(text);
    if (!calls.find()) {
      return text;
    }
    return spell(
        calls.replaceAll(
            found ->
                Matcher.quoteReplacement(
                    call.apply(functions.get(found.group(1)), found.group(2)))),
        call);
  }

  @Override
  public String toString() {
    return "%s, with %s%s%s%s"
        .formatted(
            site.name(),
            arguments,
            isCommon() ? ", common" : "",
            legacySession ? ", in a legacy session" : "",
            functions.values().stream()
                .map(function -> "\n  function: " + function)
                .collect(joining()));
  }
}
