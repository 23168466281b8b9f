package dev.icebergudf.cli.exporting;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.metadata.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** One overload of a library. */
record Routine(SourceFile source, Definition overload) {
  static List<Routine> allOf(SourceFile source) {
    return source.metadata().definitions().stream().map(each -> new Routine(source, each)).toList();
  }

  FunctionIdentifier function() {
    return source.identifier();
  }

  List<Parameter> parameters() {
    return overload.parameters();
  }

  Heading heading() {
    return Heading.of(function(), overload);
  }

  boolean isTableFunction() {
    return overload.functionType() == FunctionType.UDTF;
  }

  boolean returnsNullOnNull() {
    return overload.currentVersion().onNullInput() == OnNullInput.RETURN_NULL
        && !parameters().isEmpty();
  }

  Optional<String> doc() {
    return overload.doc().or(source.metadata()::doc);
  }

  /** A call's arguments in the order of the parameters, if they pair off. */
  Optional<List<Span>> bind(Call call) {
    if (call.table() != isTableFunction() || call.arguments().size() != parameters().size()) {
      return Optional.empty();
    }
    List<Span> values = new ArrayList<>();
    for (int i = 0; i < parameters().size(); i++) {
      String name = parameters().get(i).name();
      Optional<Call.Argument> argument =
          Optional.of(call.arguments().get(i))
              .filter(each -> each.name().isEmpty())
              .or(
                  () ->
                      call.arguments().stream()
                          .filter(each -> each.name().filter(given -> given.is(name)).isPresent())
                          .findFirst());
      if (argument.isEmpty()) {
        return Optional.empty();
      }
      values.add(argument.get().value());
    }
    return Optional.of(values);
  }

  // A source may be megabytes long, and a routine is the key of many a lookup.
  @Override
  public boolean equals(Object other) {
    return other instanceof Routine that
        && function().equals(that.function())
        && overload.signature().equals(that.overload.signature());
  }

  @Override
  public int hashCode() {
    return Objects.hash(function(), overload.signature());
  }

  @Override
  public String toString() {
    return function() + "(" + overload.definitionId() + ")";
  }
}
