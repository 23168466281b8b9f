package dev.icebergudf.cli.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.Printable;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/** One translation under way: the rules that it has used, and the differences that they have. */
public final class Draft {
  private static final int MAX_CONSTRUCT_LENGTH = 60;

  private final Original original;
  private final Dialect target;
  private final SortedMap<Difference, Translation.Cause> differences = new TreeMap<>();
  private final Set<String> rules = new TreeSet<>();

  public Draft(Original original, Dialect target) {
    this.original = original;
    this.target = target;
  }

  public void use(String rule) {
    rules.add(rule);
  }

  /** Notes that the construct at an offset in the original is translated with a difference. */
  public void note(Difference difference, String construct, int offset) {
    differences.computeIfAbsent(difference, unused -> cause(construct, offset));
  }

  /**
   * Does the work within the {@link Limits}, and formats what it gives. If that is the original but
   * for its layout, the original is kept, with its comments.
   *
   * @param work may throw {@link UntranslatableException}
   */
  public Translation complete(Supplier<Layout> work) {
    try {
      checkLimit(
          original.sql().length(), Limits.MAX_BODY_LENGTH, "it has more than %,d characters");
      Layout body = work.get();
      checkLimit(
          body.width(),
          Limits.MAX_OUTPUT_LENGTH,
          "its translation would have more than %,d characters");
      checkLimit(
          body.lambdaDepth(),
          Limits.MAX_LAMBDA_DEPTH,
          "its translation would nest lambdas more than %d deep");
      String sql = body.format(target);
      return new Translation.Translated(
          SameText.matches(original.sql(), sql) ? original.sql() : sql,
          Collections.unmodifiableSortedMap(differences),
          Collections.unmodifiableSet(rules));
    } catch (UntranslatableException e) {
      return new Translation.Refused(
          cause(e.construct(), e.offset()), requireNonNull(e.getMessage()));
    }
  }

  private static void checkLimit(long size, int limit, String reason) {
    if (size > limit) {
      throw new UntranslatableException("the body", 0, String.format(Locale.ROOT, reason, limit));
    }
  }

  private Translation.Cause cause(String construct, int offset) {
    String line = CharMatcher.whitespace().trimAndCollapseFrom(construct, ' ');
    return new Translation.Cause(
        Printable.line(Ascii.truncate(line, MAX_CONSTRUCT_LENGTH, "...")), original.lineOf(offset));
  }
}
