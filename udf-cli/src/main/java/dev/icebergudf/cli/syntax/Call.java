package dev.icebergudf.cli.syntax;

import java.util.List;
import java.util.Optional;

/**
 * A call of any function, built in or not.
 *
 * @param table whether it stands in a FROM clause
 * @param inLambda whether it stands in a lambda's body
 * @param span from the name to the last bracket or clause of the call
 * @param keyword the {@code TABLE(...)} around it, if there is one
 */
public record Call(
    Name name,
    List<Argument> arguments,
    boolean table,
    boolean inLambda,
    Span span,
    Optional<Span> keyword) {
  /**
   * One argument.
   *
   * @param name the parameter's name, if the call gives one
   * @param value the expression alone
   */
  public record Argument(Optional<Identifier> name, Span value) {}

  /** Whether an argument is a bare NULL. It takes the text in which the call stands. */
  public boolean passesNull(String sql) {
    return arguments.stream().anyMatch(each -> each.value().of(sql).equalsIgnoreCase("NULL"));
  }

  /** The value for a parameter: the argument at its position, unless that one is given by name. */
  public Optional<Span> argumentFor(int position, String parameter) {
    return Optional.of(arguments.get(position))
        .filter(each -> each.name().isEmpty())
        .or(
            () ->
                arguments.stream()
                    .filter(each -> each.name().filter(name -> name.is(parameter)).isPresent())
                    .findFirst())
        .map(Argument::value);
  }
}
