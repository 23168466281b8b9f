package dev.icebergudf.cli.source.reader;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.SqlOrigin;
import dev.icebergudf.cli.source.reader.YamlValue.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Reads SQL, which wherever it stands is either text or a mapping from dialect to text. The text of
 * a body may stand in a file of its own.
 */
final class YamlSql {
  /** The dialects that a body given as one text is published for. */
  private static final List<String> DEFAULT_DIALECTS = List.of("trino", "spark");

  /** A body, and where it is written. */
  record Body(String sql, SqlOrigin origin) {}

  private YamlSql() {}

  static Optional<SourceSql> read(YamlValue value) {
    return read(value, YamlValue::sql);
  }

  /** Reads any text that may be given for each dialect. */
  static Optional<SourceSql> read(YamlValue value, Function<YamlValue, Optional<String>> text) {
    return value.isMapping()
        ? byDialect(value, text).map(texts -> new SourceSql.PerDialect(texts, value.line()))
        : text.apply(value).map(sql -> new SourceSql.Shared(sql, value.line()));
  }

  /** By dialect, the bodies that a definition's {@code sql} gives, but for those at fault. */
  static Map<String, Body> bodies(YamlValue value) {
    Optional<Map<String, Body>> bodies =
        isPerDialect(value)
            ? byDialect(value, YamlSql::body)
            : body(value).map(shared -> Maps.toMap(DEFAULT_DIALECTS, dialect -> shared));
    return bodies.orElse(Map.of());
  }

  /** Whether a definition's {@code sql} has a key for each dialect. */
  static boolean isPerDialect(YamlValue value) {
    return value.isMapping() && !Include.isOne(value);
  }

  private static <T> Optional<Map<String, T>> byDialect(
      YamlValue value, Function<YamlValue, Optional<T>> reader) {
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
    Map<String, T> texts = new LinkedHashMap<>();
    UniqueNames dialects = new UniqueNames("dialect");
    for (Entry entry : entries) {
      dialects.read(entry.key());
      checkSpelling(entry);
      reader.apply(entry.value()).ifPresent(sql -> texts.put(entry.name().strip(), sql));
    }
    return Optional.of(Collections.unmodifiableMap(texts));
  }

  private static Optional<Body> body(YamlValue value) {
    return Include.isOne(value)
        ? Include.read(value, ".sql", SourcePaths::isSql, include -> bodyIn(include.path(), value))
        : value.sql().map(sql -> new Body(sql, origin(value)));
  }

  /**
   * Editors end a statement with a semicolon, so one at the end of a file is no part of the body.
   */
  private static Optional<Body> bodyIn(Path file, YamlValue include) throws IOException {
    YamlSize size = include.file().size();
    // Once the source is past its limit, no further file is read.
    String text = size.excess().isEmpty() ? YamlFile.readText(file) : "";
    Optional<String> excess = size.addFile(Files.size(file));
    if (excess.isPresent()) {
      return include.refuse("with the files that it includes, the file has " + excess.get());
    }

    OptionalInt unprintable =
        text.codePoints().filter(c -> !StreamReader.isPrintable(c)).findFirst();
    if (unprintable.isPresent()) {
      int c = unprintable.getAsInt();
      int line = CharMatcher.is('\n').countIn(text.substring(0, text.indexOf(c))) + 1;
      String message =
          "a source may not hold the character U+%04X; remove it, or save the file as UTF-8"
              .formatted(c);
      throw new InvalidSourcesException(List.of(new Problem(file, line, message)));
    }
    String sql = CharMatcher.anyOf("; \t\n").trimTrailingFrom(text).strip();
    return sql.isEmpty()
        ? include.refuse("cannot include %s: it is empty".formatted(file))
        : Optional.of(new Body(sql, new SqlOrigin(file, 1, text)));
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
