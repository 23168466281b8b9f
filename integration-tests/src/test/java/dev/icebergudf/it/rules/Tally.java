package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts how generated statements ended, and prints each failure as it is found. */
final class Tally {
  enum Outcome {
    RIGHT,
    /** A rare shape was refused by name. */
    REFUSED,
    /** The engine refuses the statement even with plain expressions in place of its calls. */
    UNSUPPORTED_SITE,
    WRONG_ROWS,
    INTERNAL_ERROR,
    REFUSED_THOUGH_COMMON,
    REFUSED_WITHOUT_A_NAME,
    FAILED_ON_CONSTANTS;

    boolean isFailure() {
      return this != RIGHT && this != REFUSED && this != UNSUPPORTED_SITE;
    }
  }

  private final String run;
  private final Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
  private final Map<String, Integer> refusals = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();
  private int calls;
  private int rightCalls;

  /** Takes what a reader needs to repeat the run. */
  Tally(String run) {
    this.run = run;
  }

  void add(Outcome outcome, int callsInStatement, String details) {
    outcomes.merge(outcome, 1, Integer::sum);
    calls += callsInStatement;
    rightCalls += outcome == Outcome.RIGHT ? callsInStatement : 0;
    if (outcome.isFailure()) {
      failures.add("%s in %s: %s%n".formatted(outcome, run, details));
      System.out.println(failures.getLast());
    }
  }

  /** Counts a refusal by the end of its message, which gives the cause and not the function. */
  void addRefusal(Outcome outcome, String message) {
    String cause =
        message.replaceAll(
            "\\S*" + QueryFunction.NAMESPACE + "\\S*\\(.*?\\)+|\"[^\"]*\"|\\d+", "_");
    refusals.merge(
        outcome + ": " + cause.substring(0, Math.min(cause.length(), 200)), 1, Integer::sum);
  }

  int calls() {
    return calls;
  }

  int rightCalls() {
    return rightCalls;
  }

  List<String> failures() {
    return failures;
  }

  @Override
  public String toString() {
    return "%s: %d calls, of which %d ran and were right. Statements: %s%s"
        .formatted(
            run,
            calls,
            rightCalls,
            outcomes,
            refusals.entrySet().stream()
                .map(refusal -> "%n%5d %s".formatted(refusal.getValue(), refusal.getKey()))
                .collect(joining()));
  }
}
