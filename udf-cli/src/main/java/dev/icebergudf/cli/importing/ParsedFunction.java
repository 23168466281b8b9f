package dev.icebergudf.cli.importing;

import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.metadata.Definition;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one CREATE FUNCTION statement says, in a source's terms.
 *
 * @param overload with the body as it was written, or as a block folds
 * @param body where the body is in the statement. It is empty for a block that was folded.
 * @param defaults by the index of the parameter
 * @param notes where a source differs in meaning
 * @param remarks the statement's COMMENTs for which a source has no key
 * @param inferred what the statement leaves for its engine to work out
 */
record ParsedFunction(
    Definition overload,
    Span body,
    Map<Integer, String> defaults,
    List<String> notes,
    List<String> remarks,
    Set<Inferred> inferred) {
  enum Inferred {
    RESULT,
    DETERMINISM
  }
}
