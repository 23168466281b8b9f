package dev.icebergudf.cli.translate;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Map;
import java.util.SortedSet;

/** Translates bodies from one dialect to the other, by a closed table of rules. */
public interface Translator {
  /** The dialect that it reads. */
  Dialect source();

  /** The dialect that it writes. */
  Dialect target();

  Translation translate(Original original, SourceEngine engine);

  /** The names of its rules, by the heading under which the docs list them. */
  Map<String, SortedSet<String>> ruleNames();
}
