package dev.icebergudf.cli.publish;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.Representation;
import dev.icebergudf.metadata.SqlRepresentation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says in words how one state of a function differs from another. It never quotes a body. */
public final class Differences {
  private Differences() {}

  /** One line for each overload, with its current version. */
  static List<String> overloads(FunctionMetadata metadata) {
    return metadata.definitions().stream().map(Differences::summary).toList();
  }

  static List<String> between(FunctionMetadata before, FunctionMetadata after) {
    List<String> lines = new ArrayList<>();
    for (Definition definition : after.definitions()) {
      Optional<Definition> old = before.definition(definition.signature());
      if (old.isEmpty()) {
        lines.add("add " + summary(definition));
      } else {
        changed(old.get(), definition).ifPresent(lines::add);
      }
    }
    removals(before, after).forEach(removal -> lines.add("remove " + removal));
    note(lines, "change doc", before.doc(), after.doc());
    note(lines, "change properties", before.properties(), after.properties());
    note(lines, "change location", before.location(), after.location());
    note(lines, "set secure to " + after.secure(), before.secure(), after.secure());
    return lines.isEmpty() ? List.of("change fields that the spec does not name") : lines;
  }

  /** What callers of {@code before} could use, and {@code after} lacks. */
  static List<String> removals(FunctionMetadata before, FunctionMetadata after) {
    List<String> removals = new ArrayList<>();
    for (Definition old : before.definitions()) {
      Optional<Definition> kept = after.definition(old.signature());
      if (kept.isEmpty()) {
        removals.add("the overload " + signature(old));
        continue;
      }
      for (Representation lost : lostRepresentations(old, kept.get())) {
        String what =
            lost instanceof SqlRepresentation sql
                ? sql.dialect() + " dialect"
                : lost.type() + " representation";
        removals.add("the " + what + " of " + signature(old));
      }
    }
    return removals;
  }

  /** The bodies of an overload for whose dialect, or whose type, its next state has none. */
  public static List<Representation> lostRepresentations(Definition before, Definition after) {
    DefinitionVersion next = after.currentVersion();
    return before.currentVersion().representations().stream()
        .filter(
            body ->
                body instanceof SqlRepresentation sql
                    ? next.sqlFor(sql.dialect()).isEmpty()
                    : next.representations().stream()
                        .noneMatch(each -> each.type().equals(body.type())))
        .toList();
  }

  private static Optional<String> changed(Definition before, Definition after) {
    DefinitionVersion from = before.currentVersion();
    DefinitionVersion to = after.currentVersion();
    List<String> fields = new ArrayList<>();
    for (String dialect : to.dialects()) {
      note(fields, dialect + " sql", from.sqlFor(dialect), to.sqlFor(dialect));
    }
    note(fields, "deterministic", from.deterministic(), to.deterministic());
    note(fields, "on-null-input", from.onNullInput(), to.onNullInput());
    note(fields, "parameters", declared(before), declared(after));
    note(fields, "function-type", before.functionType(), after.functionType());
    note(fields, "return-type", before.returnType(), after.returnType());
    note(fields, "return-nullable", before.returnNullable(), after.returnNullable());
    note(fields, "specific-name", before.specificName(), after.specificName());
    note(fields, "doc", before.doc(), after.doc());
    boolean sameVersion = from.versionId() == to.versionId();
    if (sameVersion && fields.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "change "
            + signature(after)
            + (sameVersion ? "" : " version " + from.versionId() + " -> " + to.versionId())
            + (fields.isEmpty() ? "" : ": " + String.join(", ", fields)));
  }

  private static List<List<?>> declared(Definition definition) {
    return definition.parameters().stream()
        .<List<?>>map(parameter -> List.of(parameter.name(), parameter.doc()))
        .toList();
  }

  private static String summary(Definition definition) {
    DefinitionVersion version = definition.currentVersion();
    return signature(definition) + " version " + version.versionId() + " " + version.dialects();
  }

  private static String signature(Definition definition) {
    return "(" + definition.definitionId() + ")";
  }

  private static <T> void note(List<String> notes, String note, T before, T after) {
    if (!before.equals(after)) {
      notes.add(note);
    }
  }
}
