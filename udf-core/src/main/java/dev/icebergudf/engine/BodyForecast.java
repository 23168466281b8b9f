package dev.icebergudf.engine;

import com.google.common.math.LongMath;
import dev.icebergudf.resolve.Overload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Counts from their texts alone how many bodies a call needs at the least. To find that out by
 * analyzing them takes long, since each loads its tables. Of a name's overloads it takes the
 * smallest, and what it cannot read counts for nothing: the analysis reports that.
 */
public abstract class BodyForecast {
  /**
   * What a body's text says.
   *
   * @param calls the parts of the name in each call of any function
   */
  public record Outline(boolean holdsQuery, List<List<String>> calls) {}

  private final Map<String, Long> known = new HashMap<>();

  /** Empty if the overload cannot run. */
  protected abstract Optional<Outline> outline(Overload overload);

  /** The overloads that a name in a body may mean, or none if it is no catalog function's. */
  protected abstract List<Overload> find(Overload caller, List<String> name);

  /** Zero for a scalar that holds no query at any depth, whose one body all its calls share. */
  public final long bodies(Overload overload) {
    Long counted = known.putIfAbsent(overload.signature(), 0L); // This also ends a recursion.
    if (counted != null) {
      return counted;
    }
    long bodies = outline(overload).map(outline -> bodies(overload, outline)).orElse(0L);
    known.put(overload.signature(), bodies);
    return bodies;
  }

  private long bodies(Overload overload, Outline outline) {
    long callees = 0;
    for (List<String> name : outline.calls()) {
      long least = find(overload, name).stream().mapToLong(this::bodies).min().orElse(0);
      callees = LongMath.saturatedAdd(callees, least);
    }
    return outline.holdsQuery() || callees > 0 ? LongMath.saturatedAdd(callees, 1) : 0;
  }
}
