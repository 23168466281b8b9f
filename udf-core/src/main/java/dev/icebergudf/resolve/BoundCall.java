package dev.icebergudf.resolve;

import java.util.List;

/**
 * The overload that a call means.
 *
 * @param argumentIndexes for each parameter, the position of its argument in the call
 */
public record BoundCall(Overload overload, List<Integer> argumentIndexes) {
  public BoundCall {
    argumentIndexes = List.copyOf(argumentIndexes);
  }

  /** Puts the call's arguments, in any form, into the order of the parameters. */
  public <A> List<A> inParameterOrder(List<A> arguments) {
    return argumentIndexes.stream().map(arguments::get).toList();
  }
}
