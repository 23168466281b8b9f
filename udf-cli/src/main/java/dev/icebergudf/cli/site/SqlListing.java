package dev.icebergudf.cli.site;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.Span;
import java.util.List;
import java.util.Optional;

/**
 * A body, with the dialects that share its text.
 *
 * @param marks in the order of the text. A body that no parser has read has none.
 */
record SqlListing(List<String> dialects, String sql, List<Mark> marks) {
  /** What is shown in a colour of its own. */
  enum Kind {
    CALL,
    PARAMETER,
    LITERAL
  }

  /**
   * A stretch of the text that the parser has recognized.
   *
   * @param callee the function of the library that it names
   */
  record Mark(Span span, Kind kind, Optional<FunctionIdentifier> callee) {}
}
