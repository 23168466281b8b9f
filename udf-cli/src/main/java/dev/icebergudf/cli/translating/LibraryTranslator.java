package dev.icebergudf.cli.translating;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.EditableSource;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.cli.translate.Translator;
import dev.icebergudf.cli.translate.tospark.TrinoToSpark;
import dev.icebergudf.cli.translate.totrino.SparkToTrino;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the missing and the stale bodies of a library. It starts no engine if there are none. */
public final class LibraryTranslator {
  /**
   * Trino works out the type of a call from the callee's Trino body, and Spark's translator needs
   * only its signature. So in this order, every callee is ready before its callers.
   */
  private static final List<Dialect> ORIGINALS = List.of(Dialect.SPARK, Dialect.TRINO);

  private final TranslationEngines engines;
  private final Map<Dialect, Translator> translators;

  private final Set<Difference> acceptable;

  /** Takes the differences that a translation may have, beside those that its source accepts. */
  public LibraryTranslator(TranslationEngines engines, Set<Difference> acceptable) {
    this(engines, List.of(new SparkToTrino(), new TrinoToSpark(engines.parsers())), acceptable);
  }

  LibraryTranslator(
      TranslationEngines engines, List<Translator> translators, Set<Difference> acceptable) {
    this.engines = engines;
    this.translators = Maps.uniqueIndex(translators, Translator::source);

    this.acceptable = acceptable;
  }

  /** Does those of a library's jobs that are wanted. */
  public TranslationReport translate(
      List<SourceFile> library, Predicate<Job> wanted, boolean dryRun) throws IOException {
    Map<FunctionIdentifier, EditableSource> files = new HashMap<>();
    List<Job> jobs = new ArrayList<>();
    for (SourceFile source : library) {
      SourceFile current = source;
      if (!source.isJson() && Job.of(source).stream().anyMatch(wanted)) {
        EditableSource file = EditableSource.open(source);
        files.put(source.identifier(), file);
        current = file.source();
      }
      Job.of(current).stream().filter(wanted).forEach(jobs::add);
    }

    Candidates candidates = new Candidates(library, files);
    for (Job job : jobs) {
      if (job.source().isJson()) {
        candidates.leave(
            job, job.problem(0, "only a YAML source can take a translation", List.of()));
      }
    }
    jobs.removeAll(candidates.left().keySet());
    for (Dialect from : ORIGINALS) {
      draft(jobs.stream().filter(job -> job.from() == from).toList(), candidates);
    }
    inheritDifferences(candidates);
    compare(candidates);
    if (!dryRun) {
      candidates.save();
    }
    return new TranslationReport(candidates.all(), candidates.left());
  }

  private void draft(List<Job> jobs, Candidates candidates) throws IOException {
    if (jobs.isEmpty()) {
      return;
    }
    List<SourceFile> library = candidates.library();
    engines.load(library);
    Map<FunctionIdentifier, FunctionMetadata> functions =
        library.stream().collect(toMap(SourceFile::identifier, SourceFile::metadata));
    for (Job job : jobs) {
      Original original =
          new Original(job.routine().function(), job.routine().overload(), job.from(), functions);
      Translation translation = translate(original, engines.session(job.from(), job.source()));
      if (translation instanceof Translation.Translated translated) {
        offer(job, translated, candidates);
      } else if (translation instanceof Translation.Refused refused) {
        // A reason may quote the body, too.
        String reason =
            construct(job, refused.cause())
                + ": "
                + (job.isSecure() ? "it has no translation" : refused.reason());
        candidates.leave(job, job.problem(refused.cause(), reason, List.of()));
      }
    }
  }

  /** A fault in the rules for one body holds up no other. */
  private Translation translate(Original original, SourceEngine engine) {
    try {
      return requireNonNull(translators.get(original.dialect())).translate(original, engine);
    } catch (EngineException e) {
      throw e;
    } catch (RuntimeException e) {
      return new Translation.Refused(
          new Translation.Cause("the body", 1),
          "the translator failed, which is a bug in it: " + e);
    }
  }

  private void offer(Job job, Translation.Translated translation, Candidates candidates) {
    candidates.put(new Candidate(job, translation.sql(), translation.differences().keySet()));
    translation
        .differences()
        .forEach(
            (difference, cause) ->
                requireAccepted(
                    job, difference, construct(job, cause), Optional.of(cause), candidates));
  }

  /** A function differs between the engines wherever one that it calls does. */
  private void inheritDifferences(Candidates candidates) throws IOException {
    List<SourceFile> library = candidates.library();
    SetMultimap<Routine, Difference> accepted = HashMultimap.create();
    for (SourceFile source : library) {
      for (Routine routine : Routine.allOf(source.identifier(), source.metadata())) {
        for (String name : source.notesOn(routine.overload()).accepted()) {
          Difference.named(name).ifPresent(difference -> accepted.put(routine, difference));
        }
      }
    }
    if (accepted.isEmpty()) {
      return;
    }
    Dependencies dependencies = new Dependencies(library, engines.parsers());
    for (Candidate candidate : candidates.all()) {
      Job job = candidate.job();
      Map<Difference, Routine> inherited = new EnumMap<>(Difference.class);
      for (Routine callee : dependencies.of(job)) {
        accepted.get(callee).forEach(difference -> inherited.putIfAbsent(difference, callee));
      }
      candidates.put(
          new Candidate(
              job, candidate.sql(), Sets.union(candidate.differences(), inherited.keySet())));
      inherited.forEach(
          (difference, callee) ->
              requireAccepted(
                  job, difference, "its call of " + callee, Optional.empty(), candidates));
    }
  }

  private void requireAccepted(
      Job job,
      Difference difference,
      String cause,
      Optional<Translation.Cause> place,
      Candidates candidates) {
    String name = difference.toString();
    if (!acceptable.contains(difference) && !job.accepted().contains(name)) {
      List<String> details =
          List.of(
              difference.description(),
              "To take it all the same, translate with --accept " + name + ".");
      String reason = cause + " has the difference " + name;
      candidates.leave(
          job,
          place
              .map(piece -> job.problem(piece, reason, details))
              .orElseGet(() -> job.problem(job.line(), reason, details)));
    }
  }

  /** Compares all candidates in one batch, and again those that call one that had to be left. */
  private void compare(Candidates candidates) throws IOException {
    List<SourceFile> library = candidates.library();
    List<Job> pending = candidates.all().stream().map(Candidate::job).toList();
    while (!pending.isEmpty()) {
      Map<Routine, List<String>> failures =
          engines.compare(
              library,
              pending.stream().flatMap(job -> job.routines().stream()).collect(toImmutableSet()));
      Dependencies dependencies = new Dependencies(library, engines.parsers());
      List<Job> failed =
          pending.stream()
              .filter(job -> job.routines().stream().anyMatch(failures::containsKey))
              .toList();
      if (failed.isEmpty()) {
        return;
      }
      Set<Routine> withdrawn =
          failed.stream().flatMap(job -> job.routines().stream()).collect(toSet());
      for (Job job : failed) {
        String reason =
            dependencies.of(job).stream()
                .filter(callee -> withdrawn.contains(callee) || lacksABody(callee))
                .findFirst()
                .map(callee -> "it calls " + callee + ", which is not translated either")
                .orElse("the translation did not pass in both engines");
        List<String> details =
            job.routines().stream()
                .flatMap(each -> Stream.ofNullable(failures.get(each)))
                .findFirst()
                .orElseThrow();
        candidates.leave(job, job.problem(job.line(), reason, details));
      }
      library = candidates.library();
      pending =
          candidates.all().stream()
              .map(Candidate::job)
              .filter(job -> !Collections.disjoint(dependencies.of(job), withdrawn))
              .toList();
    }
  }

  private static boolean lacksABody(Routine routine) {
    return Stream.of(Dialect.values()).anyMatch(dialect -> routine.sql(dialect).isEmpty());
  }

  private static String construct(Job job, Translation.Cause cause) {
    return job.isSecure() ? "a part of its secure body" : cause.construct();
  }
}
