package dev.icebergudf.cli.translating;

import com.google.common.base.Splitter;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.TranslationMark;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A definition whose body in one dialect is missing or stale.
 *
 * @param definition its place in the source, from 0
 * @param from the dialect of its original
 */
public record Job(SourceFile source, int definition, Routine routine, Dialect from) {
  /** The jobs of a source. A translation that the author has edited is never among them. */
  static List<Job> of(SourceFile source) {
    List<Job> jobs = new ArrayList<>();
    List<Definition> overloads = source.writtenOverloads();
    for (int i = 0; i < overloads.size(); i++) {
      Definition overload = overloads.get(i);
      Routine routine = new Routine(source.identifier(), overload);
      List<Dialect> written =
          Stream.of(Dialect.values()).filter(each -> routine.sql(each).isPresent()).toList();
      if (written.size() == 1) {
        jobs.add(new Job(source, i, routine, written.get(0)));
      } else if (source
          .translationState(overload)
          .equals(Optional.of(TranslationMark.State.STALE))) {
        jobs.add(
            new Job(
                source,
                i,
                routine,
                source.notesOn(overload).translatedFrom().orElseThrow().source()));
      }
    }
    return jobs;
  }

  Dialect to() {
    return from.other();
  }

  /** Whether it replaces a stale translation. */
  public boolean isRefresh() {
    return routine.sql(to()).isPresent();
  }

  /** Its overload, and then those that its defaults make. */
  List<Routine> routines() {
    return source.withDefaults(routine.overload()).stream()
        .map(each -> new Routine(routine.function(), each))
        .toList();
  }

  /** The names that its definition accepts already. */
  Set<String> accepted() {
    return source.notesOn(routine.overload()).accepted();
  }

  int line() {
    return source.notesOn(routine.overload()).line();
  }

  /** Whether no message may quote its body. */
  boolean isSecure() {
    return source.metadata().secure();
  }

  /** A reason to leave it, on a line of its file. */
  Problem problem(int line, String reason, List<String> details) {
    return new Problem(source.file(), line, heading(reason), details);
  }

  /** A reason to leave it, on the line that holds a piece of its original. */
  Problem problem(Translation.Cause cause, String reason, List<String> details) {
    String body = routine.sql(from).orElseThrow();
    List<String> lines = Splitter.on('\n').splitToList(body);
    int index = Math.min(Math.max(cause.line(), 1), lines.size()) - 1;
    // YAML may have joined several lines of the file into this one.
    int column = lines.get(index).indexOf(Splitter.on(' ').splitToList(cause.construct()).get(0));
    int offset =
        lines.stream().limit(index).mapToInt(line -> line.length() + 1).sum() + Math.max(0, column);
    return source.problemInBody(routine.overload(), from, offset, heading(reason), details);
  }

  private String heading(String reason) {
    return "%s is not translated to %s: %s".formatted(routine, to(), reason);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Job that && routine.equals(that.routine);
  }

  @Override
  public int hashCode() {
    return routine.hashCode();
  }
}
