package dev.icebergudf.cli.syntax;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.Parameter;
import java.util.List;

/**
 * What a parser needs to know of the function that a body belongs to.
 *
 * @param function its own name, with no namespace
 */
public record Heading(String function, List<String> parameters, boolean isTableFunction) {
  /** For an expression that belongs to no function, such as the argument of a test. */
  public static final Heading NONE = new Heading("", List.of(), false);

  public static Heading of(FunctionIdentifier function, Definition definition) {
    return new Heading(
        function.name(),
        definition.parameters().stream().map(Parameter::name).toList(),
        definition.isTableFunction());
  }

  public boolean hasParameter(Identifier name) {
    return parameters.stream().anyMatch(name::is);
  }
}
