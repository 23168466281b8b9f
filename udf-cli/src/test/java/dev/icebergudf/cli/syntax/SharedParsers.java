package dev.icebergudf.cli.syntax;

import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;

/** One pair of parsers for all the tests of a run, since each takes seconds to start. */
public final class SharedParsers {
  public static final Parsers PARSERS = new Parsers(line -> {});

  static {
    PARSERS.prepare(List.of(Dialect.values()));
  }

  private SharedParsers() {}
}
