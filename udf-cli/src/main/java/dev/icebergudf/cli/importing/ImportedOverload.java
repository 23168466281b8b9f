package dev.icebergudf.cli.importing;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.Definition;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One overload of a source to write.
 *
 * @param draft for all but the SQL
 * @param defaults by the index of the parameter
 * @param comments the lines of the SQL comments that are outside the body
 * @param callees the functions of this import that it calls
 */
record ImportedOverload(
    FunctionStatement creation,
    ParsedFunction draft,
    String sql,
    Map<Integer, String> defaults,
    List<String> comments,
    List<String> notes,
    Set<FunctionIdentifier> callees) {
  Definition overload() {
    return draft.overload();
  }
}
