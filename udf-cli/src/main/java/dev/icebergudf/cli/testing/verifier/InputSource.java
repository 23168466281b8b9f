package dev.icebergudf.cli.testing.verifier;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.generator.Hints;
import dev.icebergudf.cli.testing.generator.TupleGenerator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** All that is known of a routine's inputs before an engine is asked. */
final class InputSource {
  private final RoutineText text;
  private final Optional<String> skipReason;
  private final Optional<Assumption> assumption;

  /** Adds the probes that it needs, which must be published before inputs are drawn. */
  InputSource(RoutineText text, Probes probes) {
    this.text = text;
    Routine routine = text.routine();
    OverloadNotes notes = probes.source().notesOn(routine.overload());
    if (notes.assumption().filter(InputSource::isFalse).isPresent()) {
      skipReason = Optional.of("all ruled out");
    } else if (TupleGenerator.of(routine.overload().signature(), new Hints(List.of(), Set.of()))
        .isEmpty()) {
      skipReason = Optional.of("no values of its types");
    } else {
      skipReason = Optional.empty();
    }
    assumption =
        notes
            .assumption()
            .filter(sql -> skipReason.isEmpty() && !Assumption.dialectsOf(sql).isEmpty())
            .map(sql -> new Assumption(routine, sql, notes.omitted(), probes));
  }

  /** Why there are no inputs. */
  Optional<String> skipReason() {
    return skipReason;
  }

  /** Why an engine cannot evaluate the routine's {@code assume}. */
  Optional<String> assumptionError(List<Session> sessions) {
    return assumption.flatMap(condition -> condition.compileError(sessions));
  }

  /** The sessions must have the tables that the body reads. */
  Inputs draw(List<Session> sessions, VerifierConfig config) {
    return new Inputs(
        text,
        sessions,
        inputs -> assumption.map(condition -> condition.filter(sessions, inputs)).orElse(inputs),
        config);
  }

  private static boolean isFalse(SourceSql sql) {
    return sql instanceof SourceSql.Shared both && both.text().equalsIgnoreCase("false");
  }
}
