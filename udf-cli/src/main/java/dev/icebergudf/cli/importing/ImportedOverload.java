package dev.icebergudf.cli.importing;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.Definition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One overload of a source to write.
 *
 * @param overload for all but the SQL
 * @param defaults by the index of the parameter
 * @param comments the lines of the SQL comments that are outside the body
 * @param callees the functions of this import that it calls
 */
record ImportedOverload(
    FunctionStatement statement,
    ParsedFunction parsed,
    Definition overload,
    String sql,
    Map<Integer, String> defaults,
    List<String> comments,
    List<String> notes,
    Set<FunctionIdentifier> callees) {
  /** This one, once the engine has worked out what its statement left open. */
  ImportedOverload with(Definition complete, Set<String> moreNotes) {
    List<String> all = Stream.concat(notes.stream(), moreNotes.stream()).toList();
    return new ImportedOverload(statement, parsed, complete, sql, defaults, comments, all, callees);
  }
}
