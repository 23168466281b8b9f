package dev.icebergudf.cli.library;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One overload of a library, with its function's name. Two are equal if they have one name and one
 * signature, whatever their bodies: a body may be megabytes long, and routines are the keys of
 * maps.
 */
public record Routine(FunctionIdentifier function, Definition overload) {
  public static List<Routine> allOf(FunctionIdentifier function, FunctionMetadata metadata) {
    return metadata.definitions().stream().map(each -> new Routine(function, each)).toList();
  }

  public List<Parameter> parameters() {
    return overload.parameters();
  }

  public boolean isTableFunction() {
    return overload.isTableFunction();
  }

  /** Whether it has a parameter, and gives null or no rows if an argument is null. */
  public boolean returnsNullOnNullInput() {
    return overload.currentVersion().onNullInput() == OnNullInput.RETURN_NULL
        && !parameters().isEmpty();
  }

  /** The types of its parameters, and then that of its result. */
  public Stream<Type> types() {
    return Stream.concat(overload.signature().stream(), Stream.of(overload.returnType()));
  }

  /** Its current body in a dialect. */
  public Optional<String> sql(Dialect dialect) {
    return dialect.bodyOf(overload);
  }

  public Heading heading() {
    return Heading.of(function, overload);
  }

  /** The parameter that a name in its body stands for, if no column hides it. */
  public Optional<Parameter> parameterOf(Name name) {
    Identifier word = name.identifiers().get(isQualifiedParameter(name) ? 1 : 0);
    return parameters().stream().filter(each -> word.is(each.name())).findFirst();
  }

  /** Whether a name is the function's followed by a parameter's, as in {@code f.x}. */
  public boolean isQualifiedParameter(Name name) {
    return name.parts().size() > 1
        && name.first().is(function.name())
        && !hasParameter(name.first())
        && hasParameter(name.identifiers().get(1));
  }

  /** A call's arguments in the order of the parameters, if they pair off. */
  public Optional<List<Span>> bind(Call call) {
    if (call.table() != isTableFunction() || call.arguments().size() != parameters().size()) {
      return Optional.empty();
    }
    List<Span> values =
        IntStream.range(0, parameters().size())
            .mapToObj(i -> call.argumentFor(i, parameters().get(i).name()))
            .flatMap(Optional::stream)
            .toList();
    return values.size() == parameters().size() ? Optional.of(values) : Optional.empty();
  }

  private boolean hasParameter(Identifier name) {
    return parameters().stream().anyMatch(each -> name.is(each.name()));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Routine that
        && function.equals(that.function)
        && overload.signature().equals(that.overload.signature());
  }

  @Override
  public int hashCode() {
    return Objects.hash(function, overload.signature());
  }

  /** Such as {@code fin.vat(double,string)}. */
  @Override
  public String toString() {
    return function + "(" + overload.definitionId() + ")";
  }
}
