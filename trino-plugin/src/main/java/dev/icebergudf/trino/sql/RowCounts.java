package dev.icebergudf.trino.sql;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;

import com.google.common.collect.Iterables;
import dev.icebergudf.resolve.Overload;
import io.trino.spi.TrinoException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters that stand after LIMIT, OFFSET or FETCH FIRST in a body. Trino's grammar takes
 * only a number there, so each call has its own numbers put in their place.
 */
final class RowCounts {
  /** The tokens from {@code first} to {@code last} name a parameter. */
  private record Use(int first, int last, int parameter) {}

  private final BodyText text;
  private final String function;
  private final List<String> parameters;
  private final List<Use> uses = new ArrayList<>();

  RowCounts(BodyText text, Overload overload) {
    this.text = text;
    this.function = overload.identifier().name();
    this.parameters = BodyParser.parameterNames(overload);
  }

  /**
   * Takes the token at which the parser stopped for a row count, if it can be one. The parser has
   * to tell, since these keywords are not reserved: {@code SELECT offset n} names a column.
   */
  boolean add(int token) {
    if (!text.is(token - 1, "LIMIT", "OFFSET", "FIRST", "NEXT")
        || uses.stream().anyMatch(use -> use.first() == token)) {
      return false;
    }
    int last = text.names(token, function) && text.is(token + 1, ".") ? token + 2 : token;
    int parameter = Iterables.indexOf(parameters, name -> text.names(last, name));
    return parameter >= 0 && uses.add(new Use(token, last, parameter));
  }

  boolean has(int parameter) {
    return uses.stream().anyMatch(use -> use.parameter() == parameter);
  }

  /** What to replace, for the body to be checked apart from any call. */
  Map<Integer, String> standIns() {
    return numbers(use -> "1");
  }

  /** What to replace for a call, given the constant of each parameter that has one. */
  Map<Integer, String> replacements(IntFunction<@Nullable Object> constants) {
    return numbers(use -> Long.toString(count(use, constants)));
  }

  private long count(Use use, IntFunction<@Nullable Object> constants) {
    if (constants.apply(use.parameter()) instanceof Long count && count >= 0) {
      return count;
    }
    throw new TrinoException(
        INVALID_FUNCTION_ARGUMENT,
        "%s is a number of rows, so its argument must be a constant, whole and not negative"
            .formatted(parameters.get(use.parameter())));
  }

  private Map<Integer, String> numbers(Function<Use, String> number) {
    Map<Integer, String> replacements = new HashMap<>();
    for (Use use : uses) {
      IntStream.rangeClosed(use.first(), use.last()).forEach(token -> replacements.put(token, ""));
      replacements.put(use.first(), number.apply(use));
    }
    return replacements;
  }
}
