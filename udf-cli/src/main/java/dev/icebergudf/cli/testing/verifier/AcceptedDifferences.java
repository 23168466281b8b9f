package dev.icebergudf.cli.testing.verifier;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.TranslationMark;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.Calls;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.Disagreement;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The differences between a routine's bodies that its author accepts. */
public final class AcceptedDifferences {
  private final Routine routine;
  private final List<Difference> differences;
  private final Optional<Dialect> original;

  public AcceptedDifferences(SourceFile source, Routine routine) {
    OverloadNotes notes = source.notesOn(routine.overload());
    this.routine = routine;
    differences =
        notes.accepted().stream()
            .flatMap(name -> Difference.named(name).stream())
            .sorted()
            .toList();
    original = notes.translatedFrom().map(TranslationMark::source);
  }

  /**
   * The difference that explains why a test has passed in one engine and not in both.
   *
   * @param passed the engines in which it has, which must include that of an original body
   */
  public Optional<Difference> excuse(
      FunctionTest test, Set<Dialect> passed, List<Session> sessions) {
    boolean runsInBoth =
        test.arguments().stream()
            .allMatch(sql -> Assumption.dialectsOf(sql).size() == sessions.size());
    if (differences.isEmpty()
        || !runsInBoth
        || passed.isEmpty()
        || !original.map(passed::contains).orElse(true)) {
      return Optional.empty();
    }
    List<CallResult> results = new ArrayList<>();
    for (Session session : sessions) {
      List<String> arguments = SourceSql.allIn(session.dialect().toString(), test.arguments());
      if (session.compileError(routine, arguments).isPresent()) {
        return Optional.empty();
      }
      results.add(
          CallResult.of(routine, session.run(Calls.query(routine, session.dialect(), arguments))));
    }
    return results.get(0).matches(results.get(1), test.tolerance())
        ? Optional.empty()
        : excuse(new Mismatch(inputOf(test, sessions.get(0)), results.get(0), results.get(1)));
  }

  /**
   * The difference that can be the cause of one mismatch, judged by its own arguments and results.
   * Trino's is on the left.
   */
  Optional<Difference> excuse(Mismatch mismatch) {
    boolean fromTrino = original.equals(Optional.of(Dialect.TRINO));
    Disagreement call =
        new Disagreement(
            mismatch.input().values(),
            plain(fromTrino ? mismatch.left() : mismatch.right()),
            plain(fromTrino ? mismatch.right() : mismatch.left()));
    return differences.stream().filter(difference -> difference.excuses(call)).findFirst();
  }

  /** The values of a test's arguments. The leading NULL stands in for a call that has none. */
  private Input inputOf(FunctionTest test, Session session) {
    Dialect dialect = session.dialect();
    String columns =
        Streams.zip(
                SourceSql.allIn(dialect.toString(), test.arguments()).stream(),
                routine.overload().signature().stream(),
                (sql, type) -> ", " + dialect.types().cast(sql, type))
            .collect(joining());
    return session.run("SELECT NULL" + columns) instanceof Result.Rows values
        ? new Input(values.rows().get(0).subList(1, values.columns().size()))
        : new Input(List.of());
  }

  private static @Nullable Object plain(CallResult result) {
    if (result instanceof CallResult.Value scalar) {
      return scalar.value();
    }
    if (result instanceof CallResult.Failure failure) {
      return new Result.Failure(failure.message(), false);
    }
    return result instanceof CallResult.Rows table ? table.rows() : result;
  }
}
