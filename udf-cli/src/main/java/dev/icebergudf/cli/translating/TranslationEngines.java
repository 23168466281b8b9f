package dev.icebergudf.cli.translating;

import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Trino and Spark, as far as translating needs them. */
public interface TranslationEngines {
  /** Makes these the functions that can be called. The first time, it starts the engines. */
  void load(List<SourceFile> library) throws IOException;

  /** The engines' parsers. */
  Parsers parsers();

  /** A session of one engine, in which a source's set-up has run. */
  SourceEngine session(Dialect dialect, SourceFile source);

  /**
   * Compares the two bodies of some overloads of a library, on their tests and on generated inputs.
   *
   * @return for each overload that fails, or that could not be compared, the lines that say why
   */
  Map<Routine, List<String>> compare(List<SourceFile> library, Set<Routine> routines)
      throws IOException;
}
