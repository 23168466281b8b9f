package dev.icebergudf.cli.translating;

import static java.util.Comparator.comparing;

import com.google.common.collect.ListMultimap;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.text.Printable;
import java.io.PrintWriter;
import java.util.List;

/**
 * What a run did.
 *
 * @param written in a dry run, what would have been
 * @param left each job that was given up, with its reasons
 */
public record TranslationReport(List<Candidate> written, ListMultimap<Job, Problem> left) {
  /** Prints a line for each body that is written, with what it accepts, and if asked its SQL. */
  public void print(PrintWriter out, boolean withSql) {
    for (Candidate candidate :
        written.stream().sorted(comparing(each -> each.job().source().file())).toList()) {
      Job job = candidate.job();
      String heading = job.isRefresh() ? "refresh %s in %s" : "translate %s to %s";
      out.println(Printable.line(heading.formatted(job.routine(), job.to())));
      candidate.accepted().forEach(name -> out.println("  accept " + name));
      if (withSql) {
        String sql =
            job.isSecure() ? "the function is secure, so its SQL is not shown" : candidate.sql();
        Printable.lines(sql).forEach(line -> out.println("    " + line));
      }
    }
  }

  /** Why bodies were left, in the order of the files. */
  public List<Problem> problems() {
    return left.values().stream()
        .sorted(comparing(Problem::file).thenComparingInt(Problem::line))
        .toList();
  }

  /** The last line of the command's output. */
  public String summary(boolean dryRun) {
    long refreshed = written.stream().filter(each -> each.job().isRefresh()).count();
    String counts =
        dryRun
            ? "Dry run, nothing written: %s to translate, %s to refresh, %s left."
            : "%s translated, %s refreshed, %s left.";
    return counts.formatted(written.size() - refreshed, refreshed, left.keySet().size());
  }
}
