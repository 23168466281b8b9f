package dev.icebergudf.cli.importing;

import dev.icebergudf.cli.source.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an import has to say of the statements, in the order of the files and their lines. */
public final class Report {
  private final Comparator<Problem> order;
  private final List<Problem> functionsNotTaken = new ArrayList<>();
  private final List<Problem> statementsNotTaken = new ArrayList<>();
  private final List<Problem> notes = new ArrayList<>();
  private int otherStatements;

  Report(List<Path> files) {
    this.order =
        Comparator.<Problem>comparingInt(each -> files.indexOf(each.file()))
            .thenComparingInt(Problem::line);
  }

  /** Each function that has no source, and each other statement that may be missed, with why. */
  public List<Problem> notTaken() {
    return Stream.concat(functionsNotTaken.stream(), statementsNotTaken.stream())
        .sorted(order)
        .toList();
  }

  /** How many definitions of functions have no source. */
  public int functionsNotTaken() {
    return functionsNotTaken.size();
  }

  /** How many statements neither define a function nor bear on one in a way that is followed. */
  public int otherStatements() {
    return otherStatements;
  }

  /** What to know of the functions that have a source. */
  public List<Problem> notes() {
    return notes.stream().sorted(order).toList();
  }

  void functionNotTaken(Problem problem) {
    functionsNotTaken.add(problem);
  }

  /** Counts a statement that defines no function, with a warning if it may be missed. */
  void otherStatement(Optional<Problem> warning) {
    otherStatements++;
    warning.ifPresent(statementsNotTaken::add);
  }

  void note(Problem problem) {
    notes.add(problem);
  }
}
