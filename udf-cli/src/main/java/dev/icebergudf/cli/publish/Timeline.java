package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.NameConflicts;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.store.Attribution;
import dev.icebergudf.server.store.Batch;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Change.Operation;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** One function's past in a store, and the ways back to it. History is only ever added to. */
public final class Timeline {
  /** A change, with lines that describe it. */
  public record Entry(Change change, List<String> details) {}

  private final FunctionStore store;
  private final FunctionIdentifier function;
  private final Review review;
  private final boolean dryRun;
  private final boolean allowExposure;

  private Timeline(
      FunctionStore store,
      FunctionIdentifier function,
      Review review,
      boolean dryRun,
      boolean allowExposure) {
    this.store = store;
    this.function = function;
    this.review = review;
    this.dryRun = dryRun;
    this.allowExposure = allowExposure;
  }

  /** The timeline of a function that has been published, even if it was dropped since. */
  public static Timeline of(FunctionStore store, FunctionIdentifier function) throws IOException {
    Contents contents = store.contents();
    if (contents.history(function).changes().isEmpty()) {
      String advice =
          contents.functions().stream()
              .filter(other -> other.toString().equalsIgnoreCase(function.toString()))
              .findFirst()
              .map(other -> "; did you mean " + other + "?")
              .orElse("");
      throw new StoreException("The store " + store + " has no function " + function + advice);
    }
    return new Timeline(store, function, Review.NONE, false, false);
  }

  /** A timeline that asks a review before each change, in a dry run too. */
  public Timeline reviewedBy(Review review) {
    return new Timeline(store, function, review, dryRun, allowExposure);
  }

  /** A timeline that answers as if it made each change, and writes nothing. */
  public Timeline dryRun() {
    return new Timeline(store, function, review, true, allowExposure);
  }

  /** A timeline that lets a rollback turn {@code secure} off. */
  public Timeline allowingExposure() {
    return new Timeline(store, function, review, dryRun, true);
  }

  /** Every change, oldest first, with the overloads that it left. */
  public List<Entry> entries() throws IOException {
    Contents contents = store.contents();
    List<Entry> entries = new ArrayList<>();
    for (Change change : contents.history(function).changes()) {
      try {
        entries.add(
            new Entry(
                change,
                change.isDrop() ? List.of() : Differences.overloads(state(contents, change))));
      } catch (StoreException e) {
        entries.add(new Entry(change, List.of(String.valueOf(e.getMessage()))));
      }
    }
    return entries;
  }

  /** Takes the function out of service. Its files stay. */
  public Change drop(Attribution by) throws IOException {
    return write(
        (contents, batch) -> {
          History history = contents.history(function);
          Change current =
              history
                  .current()
                  .orElseThrow(() -> new StoreException(function + " is already dropped"));
          History dropped =
              history.plus(
                  history.nextTime(Instant.now()),
                  Operation.DROP,
                  current.metadataFile(),
                  OptionalInt.empty(),
                  by);
          review(contents, history, Optional.empty());
          batch.put(dropped);
          return dropped.last();
        });
  }

  /** Goes back to the nearest earlier state that differs, and returns the change that made it. */
  public Entry stepBack(Attribution by) throws IOException {
    return write(
        (contents, batch) -> {
          History history = contents.history(function);
          Optional<Change> earlier = history.before(history.last());
          for (; earlier.isPresent(); earlier = history.before(earlier.get())) {
            if (!earlier.get().isDrop()) {
              Optional<Entry> restored = restore(contents, batch, history, earlier.get(), by);
              if (restored.isPresent()) {
                return restored.get();
              }
            }
          }
          throw new StoreException(
              function + " has no earlier version to roll back to; drop removes it");
        });
  }

  /** Goes back to the state at a time. It gives nothing if that is the state now. */
  public Optional<Entry> restore(Instant time, Attribution by) throws IOException {
    return write(
        (contents, batch) -> {
          History history = contents.history(function);
          Optional<Change> target = history.at(time);
          if (target.isEmpty()) {
            throw new StoreException(
                "%s did not exist at %s; its history starts at %s"
                    .formatted(function, time, history.changes().get(0).time()));
          }
          if (target.get().isDrop()) {
            throw new StoreException(
                "%s was dropped at %s, so there is no version to restore"
                    .formatted(function, target.get().time()));
          }
          return restore(contents, batch, history, target.get(), by);
        });
  }

  private Optional<Entry> restore(
      Contents contents, Batch batch, History history, Change target, Attribution by)
      throws IOException {
    FunctionMetadata wanted = state(contents, target);
    Instant time = history.nextTime(Instant.now());
    // A function that was dropped and published anew shares no versions with the one before.
    Optional<FunctionMetadata> current =
        readable(contents, history).filter(now -> now.functionUuid().equals(wanted.functionUuid()));
    Optional<FunctionMetadata> revised =
        current.isPresent()
            ? Revision.of(current.get(), wanted, time)
            : Optional.of(Revision.adopted(wanted));
    if (revised.isEmpty()) {
      return Optional.empty();
    }
    boolean exposes = Exposure.results(contents, history, wanted);
    if (exposes && !allowExposure) {
      throw new StoreException(Exposure.refusal(history));
    }
    FunctionMetadata next =
        exposes ? Revision.withoutPast(current.orElse(wanted), revised.get(), time) : revised.get();
    if (history.current().isEmpty()) {
      checkNameIsFree(contents);
    }
    review(contents, history, Optional.of(next));
    String file = history.newMetadataFile();
    batch.put(
        history.plus(time, Operation.ROLLBACK, file, OptionalInt.of(target.number()), by), next);
    return Optional.of(
        new Entry(
            target,
            current
                .map(now -> Differences.between(now, next))
                .orElseGet(() -> Differences.overloads(next))));
  }

  private <T> T write(FunctionStore.Work<T> work) throws IOException {
    return dryRun ? work.run(store.contents(), new Batch()) : store.write(work);
  }

  private void review(Contents contents, History history, Optional<FunctionMetadata> after)
      throws IOException {
    review.check(
        List.of(new Edit(function, readable(contents, history), after)),
        new StoredFunctions(contents));
  }

  /** The current metadata, unless it is dropped or damaged: a rollback is the cure for both. */
  private Optional<FunctionMetadata> readable(Contents contents, History history)
      throws IOException {
    try {
      return history.current().isPresent()
          ? Optional.of(state(contents, history.last()))
          : Optional.empty();
    } catch (StoreException e) {
      return Optional.empty();
    }
  }

  private FunctionMetadata state(Contents contents, Change change) throws IOException {
    FunctionMetadata metadata = contents.read(function, change.metadataFile());
    if (change.operation() != Operation.IMPORT) {
      return metadata;
    }
    try {
      int index = change.reference().orElseThrow();
      return metadata.toBuilder().rollbackTo(metadata.definitionLog().get(index)).build();
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new StoreException(
          "%s cannot be restored as of %s: %s".formatted(function, change.time(), e.getMessage()));
    }
  }

  private void checkNameIsFree(Contents contents) throws IOException {
    NameConflicts conflicts = new NameConflicts();
    contents.functions().forEach(conflicts::add);
    Optional<String> conflict = conflicts.add(function);
    if (conflict.isPresent()) {
      throw new StoreException("Cannot restore " + function + ": " + conflict.get());
    }
  }
}
