package dev.icebergudf.cli.testing.verifier;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import java.util.List;
import java.util.Optional;

/**
 * How generated inputs went for one routine.
 *
 * @param findings those that its definition does not accept
 */
public record VerifierReport(
    Routine routine, Tally tally, List<Diagnostic> findings, Optional<String> skipReason) {
  public static VerifierReport skipped(Routine routine, String why) {
    return new VerifierReport(routine, Tally.NONE, List.of(), Optional.of(why));
  }

  public boolean has(Finding finding) {
    return findings.stream().anyMatch(each -> each.finding() == finding);
  }
}
