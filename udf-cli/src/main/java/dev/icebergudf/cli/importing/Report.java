package dev.icebergudf.cli.importing;

import dev.icebergudf.cli.source.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What an import has to say of the statements, in the order of the files and their lines. */
public final class Report {
  private final Comparator<Problem> order;
  private final List<Problem> notTaken = new ArrayList<>();
  private final List<Problem> notes = new ArrayList<>();

  Report(List<Path> files) {
    this.order =
        Comparator.<Problem>comparingInt(each -> files.indexOf(each.file()))
            .thenComparingInt(Problem::line);
  }

  /** Each statement that has no source, and why. */
  public List<Problem> notTaken() {
    return notTaken.stream().sorted(order).toList();
  }

  void notTaken(Problem problem) {
    notTaken.add(problem);
  }

  /** What to know of the others. */
  public List<Problem> notes() {
    return notes.stream().sorted(order).toList();
  }

  void note(Problem problem) {
    notes.add(problem);
  }
}
