package dev.icebergudf.cli.source.reader;

import dev.icebergudf.text.LetterCase;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads names, and reports one that comes twice, in any letter case. */
final class UniqueNames {
  private final String kind;
  private final Map<String, Integer> lines = new TreeMap<>(LetterCase.IGNORED);

  UniqueNames(String kind) {
    this.kind = kind;
  }

  Optional<String> read(YamlValue value) {
    return value.name().flatMap(name -> claim(name, value));
  }

  private Optional<String> claim(String name, YamlValue value) {
    Integer first = lines.putIfAbsent(name, value.line());
    return first == null
        ? Optional.of(name)
        : value.refuse("duplicate %s '%s'; the first is on line %s".formatted(kind, name, first));
  }
}
