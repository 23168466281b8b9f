package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Publication.Kind;
import dev.icebergudf.cli.source.CaseConflicts;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.WritingRules;
import dev.icebergudf.cli.store.Attribution;
import dev.icebergudf.cli.store.Change;
import dev.icebergudf.cli.store.Change.Operation;
import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.cli.store.History;
import dev.icebergudf.cli.store.StoreException;
import dev.icebergudf.cli.store.StoreWriter;
import dev.icebergudf.metadata.DefinitionLogEntry;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.InvalidMetadataException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Publishes sources to a store. It works out every change, under the store's lock, before it makes
 * the first, and throws {@link InvalidSourcesException} with all that stand in the way.
 */
public final class Publisher {
  private record Step(
      SourceFile source,
      Publication publication,
      History history,
      FunctionMetadata metadata,
      Instant time) {}

  private final FunctionStore store;
  private final boolean allowRemoval;
  private final Attribution attribution;
  private final Review review;

  public Publisher(FunctionStore store) {
    this(store, false, Attribution.NONE, Review.NONE);
  }

  private Publisher(
      FunctionStore store, boolean allowRemoval, Attribution attribution, Review review) {
    this.store = store;
    this.allowRemoval = allowRemoval;
    this.attribution = attribution;
    this.review = review;
  }

  /** A publisher that lets a function lose an overload or a dialect. */
  public Publisher allowingRemoval() {
    return new Publisher(store, true, attribution, review);
  }

  /** A publisher that notes in each history who made the change, and why. */
  public Publisher by(Attribution attribution) {
    return new Publisher(store, allowRemoval, attribution, review);
  }

  /** A publisher that asks a review first, in a preview too. */
  public Publisher reviewedBy(Review review) {
    return new Publisher(store, allowRemoval, attribution, review);
  }

  /** What {@link #publish} would do now. Nothing is written. */
  public List<Publication> preview(List<SourceFile> sources) throws IOException {
    return plan(sources).stream().map(Step::publication).toList();
  }

  public List<Publication> publish(List<SourceFile> sources) throws IOException {
    return store.write(
        writer -> {
          List<Step> steps = plan(sources);
          for (Step step : steps) {
            if (step.publication().kind() != Kind.UNCHANGED) {
              write(writer, step);
            }
          }
          return steps.stream().map(Step::publication).toList();
        });
  }

  private List<Step> plan(List<SourceFile> sources) throws IOException {
    CaseConflicts conflicts = new CaseConflicts();
    store.listings().allFunctions().forEach(conflicts::add);
    List<Problem> problems = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    for (SourceFile source : sources) {
      List<String> refusals = new ArrayList<>(WritingRules.breaches(source.metadata()));
      conflicts
          .add(source.identifier())
          .ifPresent(conflict -> refusals.add(conflict + ", which is in the store"));
      try {
        steps.add(plan(source, refusals));
      } catch (StoreException | InvalidMetadataException | IllegalArgumentException e) {
        refusals.add(String.valueOf(e.getMessage()));
      }
      refusals.forEach(refusal -> problems.add(new Problem(source.file(), refusal)));
    }
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(problems);
    }
    review.check(
        steps.stream()
            .map(Step::publication)
            .filter(change -> change.kind() != Kind.UNCHANGED)
            .map(
                change -> new Edit(change.function(), change.before(), Optional.of(change.after())))
            .toList(),
        new StoredFunctions(store));
    return steps;
  }

  private Step plan(SourceFile source, List<String> refusals) throws IOException {
    FunctionIdentifier function = source.identifier();
    FunctionMetadata wanted = source.metadata().withCanonicalTypes();
    History history = store.history(function);
    Instant time = history.nextTime(Instant.now());
    if (history.current().isEmpty()) {
      Publication publication =
          new Publication(
              function, Kind.CREATE, Differences.overloads(wanted), Optional.empty(), wanted);
      FunctionMetadata first = source.isJson() ? wanted : Revision.first(wanted, time);
      return new Step(source, publication, history, first, time);
    }
    FunctionMetadata current = readCurrent(function, history.last());
    Optional<FunctionMetadata> next = Revision.of(current, wanted, time);
    if (next.isEmpty()) {
      return new Step(
          source,
          new Publication(function, Kind.UNCHANGED, List.of(), Optional.of(current), current),
          history,
          current,
          time);
    }
    if (!allowRemoval) {
      for (String removal : Differences.removals(current, wanted)) {
        refusals.add(
            "%s would lose %s; pass --allow-removal if that is meant".formatted(function, removal));
      }
    }
    Publication publication =
        new Publication(
            function,
            Kind.UPDATE,
            Differences.between(current, next.get()),
            Optional.of(current),
            next.get());
    return new Step(source, publication, history, next.get(), time);
  }

  private FunctionMetadata readCurrent(FunctionIdentifier function, Change current)
      throws IOException {
    try {
      return store.read(function, current);
    } catch (StoreException e) {
      throw new StoreException(
          "%s. Roll back or drop %s, and publish again".formatted(e.getMessage(), function));
    }
  }

  private void write(StoreWriter writer, Step step) throws IOException {
    History history = step.history();
    String file = writer.add(history, step.metadata());
    List<DefinitionLogEntry> log = step.metadata().definitionLog();
    if (history.changes().isEmpty() && step.source().isJson()) {
      // Metadata from elsewhere brings its own past, which a rollback should reach.
      for (int index = 0; index < log.size(); index++) {
        Instant time = Instant.ofEpochMilli(log.get(index).timestampMillis());
        history =
            history.plus(time, Operation.IMPORT, file, OptionalInt.of(index), Attribution.NONE);
      }
    }
    writer.commit(
        history.plus(
            history.nextTime(step.time()),
            Operation.PUBLISH,
            file,
            OptionalInt.empty(),
            attribution));
  }
}
