package dev.icebergudf.sandbox.sql;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.text.Printable;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The engines, and how each spells what they do not share. */
public enum Dialect {
  TRINO("Trino", "\""),
  SPARK("Spark", "`");

  private final String title;
  private final String quote;

  Dialect(String title, String quote) {
    this.title = title;
    this.quote = quote;
  }

  /** Takes a name in any letter case. */
  public static Optional<Dialect> named(String name) {
    return Stream.of(values()).filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  /** The engine's name in a sentence. */
  public String title() {
    return title;
  }

  /** The dialect of the other engine. */
  public Dialect other() {
    return this == TRINO ? SPARK : TRINO;
  }

  /** Spells Iceberg's types. */
  public SqlTypes types() {
    return new SqlTypes(this);
  }

  /** The current body of an overload in this dialect. */
  public Optional<String> bodyOf(Definition overload) {
    return overload.currentVersion().sqlFor(toString()).map(SqlRepresentation::sql);
  }

  /** Spells any text as one identifier. */
  public String quote(String identifier) {
    return quote + identifier.replace(quote, quote + quote) + quote;
  }

  /**
   * Whether a text reaches the engine as it is. A file or a terminal may change a line break or a
   * control character, and Spark puts a variable's value in place of <code>${name}</code>.
   */
  public boolean isPlain(String text) {
    return Printable.line(text).equals(text) && !(this == SPARK && text.contains("${"));
  }

  /** Spells any text as a string literal that is plain. */
  public String string(String text) {
    if (this == TRINO && isPlain(text)) {
      return "'" + text.replace("'", "''") + "'";
    }
    StringBuilder literal = new StringBuilder(this == TRINO ? "U&'" : "'");
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      if (c == '\\' || c == '\'') {
        literal.append(this == TRINO ? (char) c : '\\').append((char) c);
      } else if (!isPlain(Character.toString(c)) || (this == SPARK && text.startsWith("${", i))) {
        literal.append(this == TRINO ? "\\" : "\\u").append(HexFormat.of().toHexDigits((char) c));
      } else {
        literal.appendCodePoint(c);
      }
    }
    return literal.append('\'').toString();
  }

  /** Spells the levels of a namespace. */
  public String quote(List<String> namespace) {
    return switch (this) {
      case TRINO -> quote(String.join(".", namespace));
      case SPARK -> namespace.stream().map(this::quote).collect(joining("."));
    };
  }

  /** Spells a call of a table function for a FROM clause. */
  public String relation(String call) {
    return switch (this) {
      case TRINO -> "TABLE(" + call + ")";
      case SPARK -> call;
    };
  }

  /** As sources and metadata name it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
