package dev.icebergudf.cli.sql;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.SqlRepresentation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The dialects in which the command line can write SQL of its own. */
public enum Dialect {
  TRINO("\""),
  SPARK("`");

  private final String quote;

  Dialect(String quote) {
    this.quote = quote;
  }

  /** Takes a name in any letter case. */
  public static Optional<Dialect> named(String name) {
    return Stream.of(values()).filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  /** The current body of an overload in this dialect. */
  public Optional<String> bodyOf(Definition overload) {
    return overload.currentVersion().sqlFor(toString()).map(SqlRepresentation::sql);
  }

  /** Spells any text as one identifier. */
  public String quote(String identifier) {
    return quote + identifier.replace(quote, quote + quote) + quote;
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
