package dev.icebergudf.cli.review;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.CallSite;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.metadata.Definition;
import java.util.List;
import java.util.Optional;

/**
 * A change to one function that can break its callers.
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
    implements CallGraph.Filter {
  enum Kind {
    /** A function is dropped, which is all that the command was asked to do. */
    DROP,
    /** A bare NULL, which few calls pass, no longer picks the same overload. */
    NULL_PICK,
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

  /** An overload cannot call itself, so its own name in its body means something else. */
  @Override
  public boolean reads(Routine caller, String bodyDialect) {
    return dialect.map(bodyDialect::equalsIgnoreCase).orElse(true)
        && overloads.stream().noneMatch(each -> caller.equals(new Routine(function, each)));
  }

  /** Whether a call of the function may mean one of the overloads. Syntax gives no types. */
  @Override
  public boolean counts(CallSite site) {
    List<Call.Argument> arguments = site.call().arguments();
    boolean passesNull =
        arguments.stream()
            .anyMatch(each -> each.value().of(site.body().sql()).equalsIgnoreCase("NULL"));
    if (site.callee().isBehindBuiltIn() || (kind == Kind.NULL_PICK && !passesNull)) {
      return false;
    }
    return kind == Kind.DROP
        || overloads.stream().anyMatch(each -> each.parameters().size() == arguments.size());
  }
}
