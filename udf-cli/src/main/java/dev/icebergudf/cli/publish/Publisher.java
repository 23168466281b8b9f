package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Publication.Kind;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.NameConflicts;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.WritingRules;
import dev.icebergudf.metadata.DefinitionLogEntry;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.server.store.Attribution;
import dev.icebergudf.server.store.Batch;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Change.Operation;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Publishes sources to a store. It works out every change before it makes the first, and throws
 * {@link InvalidSourcesException} with all that stand in the way.
 */
public final class Publisher {
  /** What one source leads to. Unless it is unchanged, it has the function's new history. */
  private record Step(Publication publication, Optional<History> history) {}

  private record Plan(SourceFile source, Optional<Step> step, List<String> refusals) {}

  private final FunctionStore store;
  private final boolean allowRemoval;
  private final boolean allowExposure;
  private final Attribution attribution;
  private final Review review;

  public Publisher(FunctionStore store) {
    this(store, false, false, Attribution.NONE, Review.NONE);
  }

  private Publisher(
      FunctionStore store,
      boolean allowRemoval,
      boolean allowExposure,
      Attribution attribution,
      Review review) {
    this.store = store;
    this.allowRemoval = allowRemoval;
    this.allowExposure = allowExposure;
    this.attribution = attribution;
    this.review = review;
  }

  /** A publisher that lets a function lose an overload or a dialect. */
  public Publisher allowingRemoval() {
    return new Publisher(store, true, allowExposure, attribution, review);
  }

  /** A publisher that lets {@code secure} go off. */
  public Publisher allowingExposure() {
    return new Publisher(store, allowRemoval, true, attribution, review);
  }

  /** A publisher that notes in each history who made the change, and why. */
  public Publisher by(Attribution attribution) {
    return new Publisher(store, allowRemoval, allowExposure, attribution, review);
  }

  /** A publisher that asks a review first, in a preview too. */
  public Publisher reviewedBy(Review review) {
    return new Publisher(store, allowRemoval, allowExposure, attribution, review);
  }

  /** What {@link #publish} would do now. Nothing is written. */
  public List<Publication> preview(List<SourceFile> sources) throws IOException {
    return publish(sources, store.contents(), new Batch());
  }

  public List<Publication> publish(List<SourceFile> sources) throws IOException {
    return store.write((contents, batch) -> publish(sources, contents, batch));
  }

  private List<Publication> publish(List<SourceFile> sources, Contents contents, Batch batch)
      throws IOException {
    List<Step> steps = steps(sources, contents);
    List<Edit> edits = new ArrayList<>();
    for (Step step : steps) {
      Publication change = step.publication();
      if (step.history().isPresent()) {
        edits.add(new Edit(change.function(), change.before(), Optional.of(change.after())));
        batch.put(step.history().get(), change.after());
      }
    }
    review.check(edits, new StoredFunctions(contents));
    return steps.stream().map(Step::publication).toList();
  }

  private List<Step> steps(List<SourceFile> sources, Contents contents) throws IOException {
    NameConflicts conflicts = new NameConflicts();
    contents.functions().forEach(conflicts::add);
    List<Problem> problems = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    for (Plan plan : Parallel.map(sources, source -> plan(source, contents))) {
      Path file = plan.source().file();
      conflicts
          .add(plan.source().identifier())
          .ifPresent(
              conflict -> problems.add(new Problem(file, conflict + ", which is in the store")));
      plan.refusals().forEach(refusal -> problems.add(new Problem(file, refusal)));
      plan.step().ifPresent(steps::add);
    }
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(problems);
    }
    return steps;
  }

  private Plan plan(SourceFile source, Contents contents) throws IOException {
    List<String> refusals = new ArrayList<>(WritingRules.breaches(source.metadata()));
    Loadable.whyNot(source.identifier()).ifPresent(refusals::add);
    try {
      return new Plan(source, Optional.of(step(source, contents, refusals)), refusals);
    } catch (StoreException | InvalidMetadataException | IllegalArgumentException e) {
      refusals.add(String.valueOf(e.getMessage()));
      return new Plan(source, Optional.empty(), refusals);
    }
  }

  private Step step(SourceFile source, Contents contents, List<String> refusals)
      throws IOException {
    FunctionIdentifier function = source.identifier();
    FunctionMetadata wanted = source.metadata().withCanonicalTypes();
    History history = contents.history(function);
    Instant time = history.nextTime(Instant.now());
    if (history.current().isEmpty()) {
      FunctionMetadata first =
          source.isJson() ? Revision.adopted(wanted) : Revision.first(wanted, time);
      if (exposes(contents, history, wanted, refusals) && source.isJson()) {
        first = Revision.withoutPast(first, first, time);
      }
      boolean imports = source.isJson() && history.changes().isEmpty();
      return new Step(
          new Publication(
              function, Kind.CREATE, Differences.overloads(first), Optional.empty(), first),
          Optional.of(published(history, imports ? first.definitionLog() : List.of(), time)));
    }
    FunctionMetadata current = readCurrent(contents, history);
    Optional<FunctionMetadata> next = Revision.of(current, wanted, time);
    if (next.isEmpty()) {
      return new Step(
          new Publication(function, Kind.UNCHANGED, List.of(), Optional.of(current), current),
          Optional.empty());
    }
    if (current.secure() && exposes(contents, history, wanted, refusals)) {
      next = Optional.of(Revision.withoutPast(current, next.get(), time));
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
    return new Step(publication, Optional.of(published(history, List.of(), time)));
  }

  /** Whether {@code secure} goes off. Unless that is allowed, it also adds a refusal. */
  private boolean exposes(
      Contents contents, History history, FunctionMetadata wanted, List<String> refusals)
      throws IOException {
    boolean exposes = Exposure.results(contents, history, wanted);
    if (exposes && !allowExposure) {
      refusals.add(Exposure.refusal(history));
    }
    return exposes;
  }

  private static FunctionMetadata readCurrent(Contents contents, History history)
      throws IOException {
    try {
      return contents.read(history.function(), history.last().metadataFile());
    } catch (StoreException e) {
      throw new StoreException(
          "%s. Roll back or drop %s, and publish again"
              .formatted(e.getMessage(), history.function()));
    }
  }

  /** Metadata from elsewhere brings its own past, which a rollback should reach. */
  private History published(History before, List<DefinitionLogEntry> past, Instant time) {
    String file = before.newMetadataFile();
    List<Change> changes = new ArrayList<>(before.changes());
    for (int index = 0; index < past.size(); index++) {
      Instant then = Instant.ofEpochMilli(past.get(index).timestampMillis());
      changes.add(
          new Change(
              changes.size() + 1,
              then,
              Operation.IMPORT,
              file,
              OptionalInt.of(index),
              Attribution.NONE));
    }
    History history = new History(before.function(), changes);
    return history.plus(
        history.nextTime(time), Operation.PUBLISH, file, OptionalInt.empty(), attribution);
  }
}
