package dev.icebergudf.cli.testing.findings;

import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.source.Problem;

/** A finding, with its place and its explanation. */
public record Diagnostic(Finding finding, Problem problem) {
  /** The message, and then the name by which the finding can be accepted. */
  public String title() {
    return problem.message() + " [" + finding + "]";
  }

  /** As it is printed among the warnings. */
  public Problem named() {
    return new Problem(problem.file(), problem.line(), title(), problem.details());
  }
}
