package dev.icebergudf.cli.source;

import java.nio.file.Path;
import java.util.List;

/**
 * A statement that prepares the tables of a test.
 *
 * @param file where it is written, which may be a file that the function's source includes
 * @param namespace the current schema while it runs
 */
public record SetupStatement(Path file, List<String> namespace, SourceSql sql) {}
