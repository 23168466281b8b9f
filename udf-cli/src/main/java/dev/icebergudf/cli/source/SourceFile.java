package dev.icebergudf.cli.source;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import java.nio.file.Path;
import java.util.List;

/**
 * One valid source file.
 *
 * @param metadata the function as it would be if this were its first publication
 * @param setup statements that make the tables that the tests need, to be run in order with the
 *     function's namespace as the current schema
 */
public record SourceFile(
    FunctionIdentifier identifier,
    Path file,
    FunctionMetadata metadata,
    List<SourceSql> setup,
    List<FunctionTest> tests) {

  /** Whether the file is the spec's JSON, which has a UUID and a history of its own. */
  public boolean isJson() {
    return SourcePaths.isJson(file);
  }
}
