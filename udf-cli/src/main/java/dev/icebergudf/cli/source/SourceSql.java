package dev.icebergudf.cli.source;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** SQL as a source gives it: one text for every engine, or a text for each dialect. */
public sealed interface SourceSql {
  /** The text for a dialect, whose name is compared in any letter case. */
  Optional<String> in(String dialect);

  /** The line of the source on which it starts. */
  int line();

  /** The texts for a dialect that each of them has. */
  static List<String> allIn(String dialect, List<SourceSql> sql) {
    return sql.stream().map(each -> each.in(dialect).orElseThrow()).toList();
  }

  record Shared(String text, int line) implements SourceSql {
    @Override
    public Optional<String> in(String dialect) {
      return Optional.of(text);
    }
  }

  record PerDialect(Map<String, String> texts, int line) implements SourceSql {
    @Override
    public Optional<String> in(String dialect) {
      return texts.entrySet().stream()
          .filter(entry -> entry.getKey().equalsIgnoreCase(dialect))
          .map(Map.Entry::getValue)
          .findFirst();
    }
  }
}
