package dev.icebergudf.cli.review;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.callers.Target;
import dev.icebergudf.cli.callers.Usage;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.metadata.Definition;
import java.util.List;
import java.util.Optional;

/**
 * A change to one function that can break its callers, or change their answers.
 *
 * @param overloads the overloads whose calls it bears on, as they were before the change. A drop
 *     bears on every call.
 * @param dialect the one dialect whose calls it bears on, if not all
 */
record Breakage(
    FunctionIdentifier function,
    Kind kind,
    String description,
    List<Definition> overloads,
    Optional<String> dialect)
    implements Target {
  enum Kind {
    /** A function is dropped, which is all that the command was asked to do. */
    DROP,
    /** A bare NULL, which few calls pass, no longer picks the same overload. */
    NULL_PICK,
    /** A body changes, which is what edits are for. */
    BODY,
    OTHER
  }

  static Breakage of(FunctionIdentifier function, Definition overload, String what) {
    return new Breakage(
        function,
        Kind.OTHER,
        new Routine(function, overload) + " " + what,
        List.of(overload),
        Optional.empty());
  }

  Breakage as(Kind kind) {
    return new Breakage(function, kind, description, overloads, dialect);
  }

  Breakage onlyIn(String dialect) {
    return new Breakage(function, kind, description, overloads, Optional.of(dialect));
  }

  @Override
  public boolean wantsIndirectCallers() {
    return kind == Kind.BODY;
  }

  /** An overload cannot call itself, so its own name in its body means something else. */
  @Override
  public boolean reads(Routine caller, String bodyDialect) {
    return bearsOn(bodyDialect)
        && overloads.stream().noneMatch(each -> caller.equals(new Routine(function, each)));
  }

  /** Whether a call of the function may mean one of the overloads. Syntax gives no types. */
  @Override
  public boolean counts(Usage usage) {
    if (usage.certainty() == Usage.Certainty.IF_NO_BUILT_IN_FITS
        || !bearsOn(usage.dialect().toString())
        || (kind == Kind.NULL_PICK && !usage.passesNull())) {
      return false;
    }
    return kind == Kind.DROP
        || overloads.stream().anyMatch(each -> each.parameters().size() == usage.arguments());
  }

  private boolean bearsOn(String callersDialect) {
    return dialect.map(callersDialect::equalsIgnoreCase).orElse(true);
  }
}
