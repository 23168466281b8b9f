package dev.icebergudf.cli.testing.inputs;

import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.testing.rig.Target;
import java.util.List;
import java.util.Optional;

/**
 * How generated inputs went for one overload.
 *
 * @param compared how many inputs had an outcome in both engines
 * @param errors how many of those failed in both
 * @param whyNot why none were tried
 */
public record Comparison(
    Target target, int compared, int errors, List<Problem> warnings, Optional<String> whyNot) {
  public static Comparison skipped(Target target, String why) {
    return new Comparison(target, 0, 0, List.of(), Optional.of(why));
  }

  public boolean differs() {
    return whyNot.isEmpty() && !warnings.isEmpty();
  }
}
