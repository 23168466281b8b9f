package dev.icebergudf.cli.source.reader;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.Representation;
import dev.icebergudf.metadata.SqlRepresentation;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds bodies that would never run, such as those written as for an engine's CREATE FUNCTION. */
final class BodyHints {
  private static final Pattern FIRST_WORD =
      Pattern.compile("(?s)(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)*+([\\p{L}\\p{N}_]++)(?!\\.)");

  private BodyHints() {}

  static Set<String> of(FunctionMetadata metadata) {
    Set<String> hints = new LinkedHashSet<>();
    for (Definition definition : metadata.definitions()) {
      String overload = "(" + definition.definitionId() + ")";
      for (Representation body : definition.currentVersion().representations()) {
        if (!(body instanceof SqlRepresentation) && body.type().strip().equalsIgnoreCase("sql")) {
          hints.add(
              "%s has a body of type '%s', which engines pass over; write 'sql'"
                  .formatted(overload, body.type()));
        }
      }
      for (SqlRepresentation body : definition.currentVersion().sqlRepresentations()) {
        if (body.dialect().equalsIgnoreCase("default")) {
          hints.add(
              overload
                  + " has a dialect named 'default', which no engine falls back on;"
                  + " name trino and spark, or give 'sql' as one text for both");
        }
        statementIn(body, definition)
            .ifPresent(hint -> hints.add("the body of " + overload + " starts with " + hint));
      }
    }
    return hints;
  }

  private static Optional<String> statementIn(SqlRepresentation body, Definition definition) {
    Matcher word = FIRST_WORD.matcher(body.sql());
    if (!word.lookingAt()
        || definition.parameters().stream()
            .anyMatch(each -> each.name().equalsIgnoreCase(word.group(1)))) {
      return Optional.empty();
    }
    return switch (word.group(1).toUpperCase(Locale.ROOT)) {
      case "RETURN" ->
          Optional.of("RETURN; write only the expression or the query that follows it");
      case "BEGIN" ->
          Optional.of("BEGIN; a body is one expression or one query, with no statements");
      case "CREATE" -> Optional.of("CREATE; write only the expression or the query after RETURN");
      default -> Optional.empty();
    };
  }
}
