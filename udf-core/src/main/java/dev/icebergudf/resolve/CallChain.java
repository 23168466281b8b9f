package dev.icebergudf.resolve;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.icebergudf.resolve.ResolutionException.Reason;
import java.util.List;

/** The overloads whose bodies are being expanded, outermost first. Arguments are not part of it. */
public record CallChain(List<Overload> overloads) {
  /** The chain of a call that stands in the query itself. */
  public static final CallChain EMPTY = new CallChain(List.of());

  private static final int MAX_DEPTH = 64;

  /**
   * The chain inside the body of {@code next}. One overload may call another of the same function.
   *
   * @throws ResolutionException if {@code next} is already in the chain, or the chain is too long
   */
  public CallChain enter(Overload next) {
    CallChain chain =
        new CallChain(ImmutableList.<Overload>builder().addAll(overloads).add(next).build());
    if (overloads.stream().anyMatch(caller -> isSame(caller, next))) {
      throw chain.refusal("recursion is not supported: " + chain);
    }
    if (overloads.size() == MAX_DEPTH) {
      throw chain.refusal("bodies call one another more than " + MAX_DEPTH + " deep");
    }
    return chain;
  }

  private ResolutionException refusal(String why) {
    return overloads.get(0).failure(Reason.RECURSION, why);
  }

  private static boolean isSame(Overload one, Overload other) {
    return one.identifier().equals(other.identifier())
        && one.catalog().equals(other.catalog())
        && one.definition().signature().equals(other.definition().signature());
  }

  /** The names in order, up to the first secure function: what that one calls is its secret. */
  @Override
  public String toString() {
    long open = overloads.stream().takeWhile(overload -> !overload.isSecure()).count();
    return overloads.stream().limit(open + 1).map(Overload::name).collect(joining(" -> "))
        + (open + 1 < overloads.size() ? " -> ..." : "");
  }
}
