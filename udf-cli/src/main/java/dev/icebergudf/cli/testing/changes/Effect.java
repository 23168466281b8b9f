package dev.icebergudf.cli.testing.changes;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.testing.verifier.VersionReport;
import java.util.List;
import java.util.function.Function;

/**
 * One way in which a library differs from what is published.
 *
 * @param subject an overload, or a whole function
 * @param cause such as "body" or "new". It holds no text of the user's.
 * @param callees those of its callees through which a change reaches it, unless they are secret
 */
public record Effect(
    String subject, String cause, List<FunctionIdentifier> callees, VersionReport answers) {
  /** The cause with its callees, whose names a report may have to escape. */
  public String describe(Function<String, String> spell) {
    return callees.isEmpty()
        ? cause
        : cause
            + callees.stream()
                .map(each -> spell.apply(each.toString()))
                .collect(joining(", ", " ", ""));
  }
}
