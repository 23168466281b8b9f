package dev.icebergudf.cli.review;

import dev.icebergudf.catalog.FunctionIdentifier;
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
    Optional<String> dialect) {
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
        signature(function, overload) + " " + what,
        List.of(overload),
        Optional.empty());
  }

  static String signature(FunctionIdentifier function, Definition overload) {
    return function + "(" + overload.definitionId() + ")";
  }

  Breakage as(Kind kind) {
    return new Breakage(function, kind, description, overloads, dialect);
  }

  Breakage onlyIn(String dialect) {
    return new Breakage(function, kind, description, overloads, Optional.of(dialect));
  }

  /** Whether a call of the function may mean one of the overloads. Syntax gives no types. */
  boolean bearsOn(Call call, String sql) {
    if (kind == Kind.NULL_PICK
        && call.arguments().stream()
            .noneMatch(argument -> argument.value().of(sql).equalsIgnoreCase("NULL"))) {
      return false;
    }
    return kind == Kind.DROP
        || overloads.stream().anyMatch(each -> each.parameters().size() == call.arguments().size());
  }
}
