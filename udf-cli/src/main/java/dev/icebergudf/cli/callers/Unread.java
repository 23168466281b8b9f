package dev.icebergudf.cli.callers;

import dev.icebergudf.catalog.FunctionIdentifier;
import java.util.Optional;
import java.util.Set;

/**
 * Something that could not be searched for calls.
 *
 * @param what its name in a sentence
 * @param mentioned the only functions that it could call, if its text is known
 */
public record Unread(String what, String why, Optional<Set<FunctionIdentifier>> mentioned) {
  /** Something whose text is not known, so that it could call any function. */
  Unread(Object what, String why) {
    this(what.toString(), why, Optional.empty());
  }

  Unread(Object what, String why, Set<FunctionIdentifier> mentioned) {
    this(what.toString(), why, Optional.of(mentioned));
  }

  boolean mayCallAny(Set<FunctionIdentifier> functions) {
    return mentioned.map(names -> names.stream().anyMatch(functions::contains)).orElse(true);
  }
}
