package dev.icebergudf.cli.review;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Differences;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.Representation;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds what in an edit can break callers, or change their answers. */
final class Breakages {
  private final FunctionIdentifier function;
  private final List<Breakage> found = new ArrayList<>();

  private Breakages(FunctionIdentifier function) {
    this.function = function;
  }

  static List<Breakage> of(Edit edit) {
    FunctionIdentifier function = edit.function();
    if (edit.after().isEmpty()) {
      return List.of(
          new Breakage(
              function, Breakage.Kind.DROP, function + " is dropped", List.of(), Optional.empty()));
    }
    Breakages breakages = new Breakages(function);
    edit.before().ifPresent(before -> breakages.compare(before, edit.after().get()));
    return breakages.found;
  }

  private void compare(FunctionMetadata before, FunctionMetadata after) {
    for (Definition old : before.definitions()) {
      after
          .definition(old.signature())
          .ifPresentOrElse(kept -> compare(old, kept), () -> add(old, "is removed"));
    }
    found.addAll(new PickChanges(function, before, after).find());
    if (after.secure() && !before.secure()) {
      String what =
          " becomes secure, so a call that would show its body needs allow-secure-inlining";
      found.add(
          new Breakage(
              function,
              Breakage.Kind.OTHER,
              function + what,
              before.definitions(),
              Optional.empty()));
    }
  }

  private void compare(Definition before, Definition after) {
    if (before.functionType() != after.functionType()
        || !before.returnType().equals(after.returnType())) {
      add(before, "returns %s in place of %s".formatted(result(after), result(before)));
    }
    for (int i = 0; i < before.parameters().size(); i++) {
      String was = before.parameters().get(i).name();
      String is = after.parameters().get(i).name();
      if (!LetterCase.matches(was, is)) {
        add(before, "renames its parameter %s to %s".formatted(was, is));
      }
    }
    if (changesBody(before.currentVersion(), after.currentVersion())) {
      found.add(Breakage.of(function, before, "gets a new body").as(Breakage.Kind.BODY));
    }
    for (Representation lost : Differences.lostRepresentations(before, after)) {
      if (lost instanceof SqlRepresentation body) {
        found.add(
            Breakage.of(function, before, "loses its " + body.dialect() + " body")
                .onlyIn(body.dialect()));
      } else {
        add(before, "loses its " + lost.type() + " representation");
      }
    }
  }

  /** A body for one more dialect changes no answer. */
  private static boolean changesBody(DefinitionVersion before, DefinitionVersion after) {
    return before.onNullInput() != after.onNullInput()
        || before.dialects().stream()
            .filter(dialect -> after.sqlFor(dialect).isPresent())
            .anyMatch(dialect -> !before.sqlFor(dialect).equals(after.sqlFor(dialect)));
  }

  private static String result(Definition overload) {
    if (!overload.isTableFunction()) {
      return overload.returnType().toString();
    }
    return overload.columns().stream()
        .map(column -> column.name() + " " + column.type())
        .collect(joining(", ", "TABLE(", ")"));
  }

  private void add(Definition overload, String what) {
    found.add(Breakage.of(function, overload, what));
  }
}
