package dev.icebergudf.cli.source.reader;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.SqlOrigin;
import dev.icebergudf.cli.source.reader.YamlValue.Entry;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Reads SQL, which wherever it stands is either text or a mapping from dialect to text. */
final class YamlSql {
  /** The dialects that a body given as one text is published for. */
  private static final List<String> DEFAULT_DIALECTS = List.of("trino", "spark");

  private YamlSql() {}

  static Optional<SourceSql> read(YamlValue value) {
    return read(value, YamlValue::sql);
  }

  /** Reads any text that may be given for each dialect. */
  static Optional<SourceSql> read(YamlValue value, Function<YamlValue, Optional<String>> text) {
    if (!value.isMapping()) {
      return text.apply(value).map(sql -> new SourceSql.Shared(sql, value.line()));
    }
    List<Entry> entries = value.entries().orElseThrow();
    if (entries.isEmpty()) {
      return value.refuse(value.label() + " has no dialect");
    }
    if (entries.stream().anyMatch(entry -> isPieceOfSql(value, entry))) {
      return value.refuse(
          "YAML takes a piece of "
              + value.label()
              + " for the name of a dialect; write SQL that holds ': ', or a comma between { and }, in quotes or as a block, after |");
    }
    Map<String, String> texts = new LinkedHashMap<>();
    UniqueNames dialects = new UniqueNames("dialect");
    for (Entry entry : entries) {
      dialects.read(entry.key());
      checkSpelling(entry);
      text.apply(entry.value()).ifPresent(sql -> texts.put(entry.name().strip(), sql));
    }
    return Optional.of(new SourceSql.PerDialect(Collections.unmodifiableMap(texts), value.line()));
  }

  /** By dialect, the bodies that are published for some SQL. */
  static Map<String, String> bodies(SourceSql sql) {
    if (sql instanceof SourceSql.PerDialect each) {
      return each.texts();
    }
    return Maps.toMap(DEFAULT_DIALECTS, dialect -> sql.in(dialect).orElseThrow());
  }

  /** Where each of the {@link #bodies} is written, by its dialect in lower case. */
  static Map<String, SqlOrigin> origins(YamlValue value) {
    if (!value.isMapping()) {
      SqlOrigin shared = origin(value);
      return Maps.toMap(DEFAULT_DIALECTS, dialect -> shared);
    }
    Map<String, SqlOrigin> origins = new HashMap<>();
    for (Entry entry : value.entries().orElseThrow()) {
      origins.put(entry.name().strip().toLowerCase(Locale.ROOT), origin(entry.value()));
    }
    return Map.copyOf(origins);
  }

  /** The first line of a block holds no SQL, though it may hold a comment. */
  private static SqlOrigin origin(YamlValue text) {
    String typed = text.file().typed(text.node());
    ScalarStyle style = ((ScalarNode) text.node()).getScalarStyle();
    return style == ScalarStyle.LITERAL || style == ScalarStyle.FOLDED
        ? new SqlOrigin(
            text.file().path(), text.line() + 1, typed.substring(typed.indexOf('\n') + 1))
        : new SqlOrigin(text.file().path(), text.line(), typed);
  }

  /** Reads each item, and leaves out those that were reported. */
  static List<SourceSql> readAll(List<YamlValue> values) {
    return values.stream().map(YamlSql::read).flatMap(Optional::stream).toList();
  }

  private static boolean isPieceOfSql(YamlValue mapping, Entry entry) {
    // A key with nothing after it, between braces, is what followed a comma.
    return (mapping.isInBraces() && entry.value().isAbsent())
        || (!entry.key().isQuoted() && CharMatcher.anyOf("'\"()=").matchesAnyOf(entry.name()));
  }

  /** Any dialect is allowed, {@code spark3} too, but {@code trnio} is surely a slip. */
  private static void checkSpelling(Entry entry) {
    String dialect = entry.name().toLowerCase(Locale.ROOT);
    if (!DEFAULT_DIALECTS.contains(dialect)
        && CharMatcher.inRange('a', 'z').matchesAllOf(dialect)) {
      Spelling.nearest(dialect, DEFAULT_DIALECTS, 1)
          .ifPresent(
              meant ->
                  entry
                      .key()
                      .report(
                          "unknown dialect '%s'; did you mean '%s'?"
                              .formatted(entry.name(), meant)));
    }
  }
}
