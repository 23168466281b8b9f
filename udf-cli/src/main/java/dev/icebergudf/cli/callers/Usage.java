package dev.icebergudf.cli.callers;

import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallSite;
import dev.icebergudf.cli.library.Callee;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;

/**
 * One call of a library's function, with what a review needs to know of it.
 *
 * @param catalog the catalog in which the engine looks for it, if the SQL or its defaults tell
 * @param arguments how many it passes
 * @param passesNull whether one of them is a bare NULL
 */
public record Usage(
    Caller caller,
    FunctionIdentifier callee,
    Optional<String> catalog,
    Certainty certainty,
    Dialect dialect,
    int arguments,
    boolean passesNull) {
  /** What must hold for the name to mean the callee. The surest comes first. */
  public enum Certainty {
    CERTAIN,
    /** The name has one part, and the session's current schema or path decides. */
    IF_SESSION_FINDS_IT,
    /** Trino has a function of that name, which gets the call if it takes the arguments' types. */
    IF_NO_BUILT_IN_FITS;

    static Certainty of(Callee callee) {
      return callee.isBehindBuiltIn() ? IF_NO_BUILT_IN_FITS : CERTAIN;
    }
  }

  static Usage of(CallSite site) {
    return new Usage(
        Caller.of(site.caller().function()),
        site.callee().function(),
        site.callee().catalog().map(Identifier::text),
        Certainty.of(site.callee()),
        site.dialect(),
        site.call().arguments().size(),
        site.call().passesNull(site.body().sql()));
  }

  public boolean isCertain() {
    return certainty == Certainty.CERTAIN;
  }

  /** Such as {@code calls lake.fin.vat}. */
  public String describe() {
    String name = catalog.map(each -> DottedNames.format(List.of(each)) + ".").orElse("") + callee;
    return switch (certainty) {
      case CERTAIN -> "calls " + name;
      case IF_SESSION_FINDS_IT -> "may call " + name + ": it names no schema";
      case IF_NO_BUILT_IN_FITS -> "may call " + name + ": a built-in has that name too";
    };
  }
}
