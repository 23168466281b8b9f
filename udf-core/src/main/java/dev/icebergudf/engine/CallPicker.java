package dev.icebergudf.engine;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Match;
import dev.icebergudf.engine.match.SignatureMatcher;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.resolve.ResolutionException.Reason;
import java.util.List;

/**
 * Picks the overload for every call in an engine, of a scalar or of a table function.
 *
 * @param availability words the error for a call that needs a type which the engine lacks
 */
public record CallPicker(SignatureMatcher matcher, Availability availability) {
  /**
   * Picks among all the overloads of one function. The engine has a type for each parameter of the
   * one that is picked, which may yet be unavailable for another reason.
   *
   * @param name the function's name, for messages
   * @param wanted whether the call stands in an expression or in a FROM clause
   * @throws ResolutionException if no overload fits, or no one fits best
   */
  public PickedCall pick(
      String name, List<Overload> overloads, FunctionType wanted, List<CallArgument> arguments) {
    Match match =
        matcher.match(overloads.stream().map(Overload::definition).toList(), wanted, arguments);
    if (match instanceof Match.Found found) {
      return new PickedCall(
          overloads.get(found.definition()),
          found.argumentIndexes(),
          found.constants(),
          found.byTypes());
    }
    Match.Failed failed = (Match.Failed) match;
    failed.lacking().map(overloads::get).ifPresent(availability::check);
    throw new ResolutionException(
        failed.ambiguous() ? Reason.AMBIGUOUS_OVERLOAD : Reason.NO_MATCHING_OVERLOAD,
        failed.message(name, arguments, i -> overloads.get(i).signature()),
        null);
  }
}
