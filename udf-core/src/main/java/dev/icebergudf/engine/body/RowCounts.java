package dev.icebergudf.engine.body;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * The parameters that stand after LIMIT, OFFSET or FETCH FIRST in a body for Trino. Its grammar
 * takes only a number there, so each call has its own numbers put in their place.
 */
public final class RowCounts {
  /** The tokens from {@code first} to {@code last} name the parameter at a position. */
  public record Use(int first, int last, int parameter) {}

  private final BodyText text;
  private final String function;
  private final List<String> parameters;
  private final List<Use> uses = new ArrayList<>();

  /** Takes the function's own name, with no namespace. */
  public RowCounts(BodyText text, String function, List<String> parameters) {
    this.text = text;
    this.function = function;
    this.parameters = parameters;
  }

  /** Those that parsing the body has found. */
  public List<Use> uses() {
    return Collections.unmodifiableList(uses);
  }

  /** What to replace in the text, given the number for the parameter at each position. */
  public Map<Integer, String> replacements(IntToLongFunction numbers) {
    Map<Integer, String> replacements = new HashMap<>();
    for (Use use : uses) {
      IntStream.rangeClosed(use.first(), use.last()).forEach(token -> replacements.put(token, ""));
      replacements.put(use.first(), Long.toString(numbers.applyAsLong(use.parameter())));
    }
    return replacements;
  }

  /**
   * Parses again, with a number in its place, each time that the parser stops at a row count. Only
   * the parser can tell, since these keywords are not reserved: {@code SELECT offset n} names a
   * column.
   */
  <T> T parse(Function<String, T> rule) {
    while (true) {
      try {
        return rule.apply(text.with(replacements(parameter -> 1)));
      } catch (InvalidBodyException e) {
        if (!add(text.indexAt(e.position()))) {
          throw e;
        }
      }
    }
  }

  private boolean add(int token) {
    if (!text.is(token - 1, "LIMIT", "OFFSET", "FIRST", "NEXT")
        || uses.stream().anyMatch(use -> use.first() == token)) {
      return false;
    }
    int last = names(token, function) && text.is(token + 1, ".") ? token + 2 : token;
    int parameter = Iterables.indexOf(parameters, name -> names(last, name));
    return parameter >= 0 && uses.add(new Use(token, last, parameter));
  }

  private boolean names(int token, String name) {
    return text.is(token, name, '"' + name.replace("\"", "\"\"") + '"');
  }
}
