package dev.icebergudf.cli.source;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Every problem that was found in a set of sources. The message has a line for each. */
public final class InvalidSourcesException extends RuntimeException {
  private final transient List<Problem> problems;

  private final String advice;

  public InvalidSourcesException(List<Problem> problems) {
    this(problems, "");
  }

  /** Takes advice for the last line of the message, or the empty text. */
  public InvalidSourcesException(List<Problem> problems, String advice) {
    this.advice = advice;
    this.problems =
        problems.stream()
            .distinct()
            .sorted(Comparator.comparing(Problem::file).thenComparingInt(Problem::line))
            .toList();
  }

  public List<Problem> problems() {
    return problems;
  }

  @Override
  public String getMessage() {
    String count = problems.size() == 1 ? "1 problem" : problems.size() + " problems";
    return problems.stream()
        .map(Problem::toString)
        .collect(
            Collectors.joining(
                "\n", "found " + count + "\n", advice.isEmpty() ? "" : "\n" + advice));
  }
}
