package dev.icebergudf.resolve;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Match;
import dev.icebergudf.engine.match.SignatureMatcher;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.ResolutionException.Reason;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;

/**
 * Picks the overload that a call means: an exact match, else the nearest safe widening. Dialects
 * play no part, so a missing body never sends a call to another overload.
 */
public final class OverloadPicker {
  /** For an engine that has a type of its own for {@code uuid}. */
  public static final OverloadPicker WITH_UUID_TYPE =
      new OverloadPicker(SignatureMatcher.withUuidType(OverloadPicker::spell));

  /** For an engine that holds a {@code uuid} in a string. */
  public static final OverloadPicker WITH_UUID_AS_STRING =
      new OverloadPicker(SignatureMatcher.withUuidAsString(OverloadPicker::spell));

  private final SignatureMatcher matcher;

  private OverloadPicker(SignatureMatcher matcher) {
    this.matcher = matcher;
  }

  /**
   * Picks among the overloads of one function.
   *
   * @param name the function's name, for messages
   * @param wanted whether the call stands in an expression or in a FROM clause
   * @throws ResolutionException listing the signatures, if none fits or no one fits best
   */
  public BoundCall pick(
      String name, List<Overload> overloads, FunctionType wanted, List<Argument> arguments) {
    List<CallArgument> call =
        arguments.stream()
            .map(each -> CallArgument.of(each.name(), each.type(), each.engineType()))
            .toList();
    Match match =
        matcher.match(overloads.stream().map(Overload::definition).toList(), wanted, call);
    if (match instanceof Match.Found found) {
      return new BoundCall(overloads.get(found.definition()), found.argumentIndexes());
    }
    Match.Failed failed = (Match.Failed) match;
    throw new ResolutionException(
        failed.ambiguous() ? Reason.AMBIGUOUS_OVERLOAD : Reason.NO_MATCHING_OVERLOAD,
        failed.message(name, call, i -> overloads.get(i).signature()),
        null);
  }

  private static Optional<String> spell(Type type) {
    return Optional.of(type.toString());
  }
}
