package dev.icebergudf.cli.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.types.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/** The changes to a function's bodies, as a unified diff. It never shows a secure body. */
public final class SqlDiff {
  private record BodyChange(String before, String after) {}

  private SqlDiff() {}

  /** A function has no state before it is made, or after it is dropped. */
  public static List<String> between(
      Optional<FunctionMetadata> before, Optional<FunctionMetadata> after) {
    Map<List<Type>, String> overloads = new LinkedHashMap<>();
    Stream.concat(after.stream(), before.stream())
        .flatMap(metadata -> metadata.definitions().stream())
        .forEach(each -> overloads.putIfAbsent(each.signature(), each.definitionId()));
    List<String> lines = new ArrayList<>();
    overloads.forEach(
        (signature, id) ->
            changes(
                    before.flatMap(old -> old.definition(signature)),
                    after.flatMap(next -> next.definition(signature)))
                .forEach(
                    (change, dialects) -> {
                      lines.add("--- (" + id + ") " + String.join(", ", dialects));
                      lines.addAll(hunks(change));
                    }));
    boolean secure =
        Stream.concat(before.stream(), after.stream()).anyMatch(FunctionMetadata::secure);
    return secure && !lines.isEmpty()
        ? List.of("the function is secure, so its SQL is not shown")
        : lines;
  }

  /** Each change, with the dialects that share it. */
  private static Map<BodyChange, List<String>> changes(
      Optional<Definition> before, Optional<Definition> after) {
    Map<BodyChange, List<String>> changes = new LinkedHashMap<>();
    Stream.concat(after.stream(), before.stream())
        .flatMap(definition -> definition.currentVersion().dialects().stream())
        .map(dialect -> dialect.toLowerCase(Locale.ROOT))
        .distinct()
        .forEach(
            dialect ->
                changes
                    .computeIfAbsent(
                        new BodyChange(body(before, dialect), body(after, dialect)),
                        change -> new ArrayList<>())
                    .add(dialect));
    changes.keySet().removeIf(change -> change.before().equals(change.after()));
    return changes;
  }

  private static String body(Optional<Definition> definition, String dialect) {
    return definition
        .flatMap(each -> each.currentVersion().sqlFor(dialect))
        .map(SqlRepresentation::sql)
        .map(sql -> sql + "\n")
        .orElse("");
  }

  private static List<String> hunks(BodyChange change) {
    RawText before = new RawText(change.before().getBytes(UTF_8));
    RawText after = new RawText(change.after().getBytes(UTF_8));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (DiffFormatter formatter = new DiffFormatter(text)) {
      formatter.format(
          new HistogramDiff().diff(RawTextComparator.DEFAULT, before, after), before, after);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString(UTF_8).lines().toList();
  }
}
