package dev.icebergudf.cli.callers;

import dev.icebergudf.cli.script.ScriptFile;
import dev.icebergudf.sandbox.sql.Dialect;
import java.nio.file.Path;
import java.util.List;

/**
 * SQL from outside the store, of any number of statements.
 *
 * @param dialects those that it may be in, the one to try first at the head
 */
public record Query(Caller caller, ScriptFile script, List<Dialect> dialects, NameScope scope) {
  /** Trino's parser is the quicker to fetch and to start. */
  static final List<Dialect> EITHER = List.of(Dialect.TRINO, Dialect.SPARK);

  /** Takes SQL that stands in no file. */
  static Query of(Caller caller, String sql, List<Dialect> dialects, NameScope scope) {
    return new Query(caller, new ScriptFile(Path.of("query.sql"), sql), dialects, scope);
  }
}
