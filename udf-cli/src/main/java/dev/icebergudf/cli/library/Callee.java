package dev.icebergudf.cli.library;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.Identifier;
import java.util.Optional;

/**
 * The function of a library that a name in a body means, as far as syntax tells.
 *
 * @param catalog the name's first part, if it means the function only where the library's catalog
 *     has that name
 * @param isBehindBuiltIn whether Trino has a function of that name too, which gets the call if it
 *     takes the arguments' types
 */
public record Callee(
    FunctionIdentifier function, Optional<Identifier> catalog, boolean isBehindBuiltIn) {
  /** Whether the name surely means the function, given the library's catalog if that is known. */
  public boolean isCertain(Optional<String> libraryCatalog) {
    return !isBehindBuiltIn
        && catalog.map(name -> libraryCatalog.filter(name::is).isPresent()).orElse(true);
  }
}
