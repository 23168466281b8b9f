package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.rules.NameConflicts;
import dev.icebergudf.server.store.Batch;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Change.Operation;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.StoreException;
import dev.icebergudf.text.LetterCase;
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

  /** A rollback: the change whose state came back, and what that did to the function. */
  public record Rollback(Change restored, Edit edit) {}

  private final FunctionStore store;
  private final FunctionIdentifier function;

  /** The timeline of a function that has been published, even if it was dropped since. */
  public Timeline(FunctionStore store, FunctionIdentifier function) throws IOException {
    this.store = store;
    this.function = function;
    Contents contents = store.contents();
    if (contents.history(function).changes().isEmpty()) {
      String advice =
          contents.functions().stream()
              .filter(other -> LetterCase.matches(other.levels(), function.levels()))
              .findFirst()
              .map(other -> "; did you mean " + other + "?")
              .orElse("");
      throw new StoreException("The store " + store + " has no function " + function + advice);
    }
  }

  /** Every change, oldest first, with the overloads that it left. */
  public List<Entry> entries() throws IOException {
    Contents contents = store.contents();
    List<Entry> entries = new ArrayList<>();
    for (Change change : contents.history(function).changes()) {
      try {
        List<String> overloads =
            change.isDrop() ? List.of() : Differences.overloads(state(contents, change));
        entries.add(new Entry(change, overloads));
      } catch (StoreException e) {
        entries.add(new Entry(change, List.of(String.valueOf(e.getMessage()))));
      }
    }
    return entries;
  }

  /** Takes the function out of service. Its files stay. */
  public Edit drop(WriteOptions options) throws IOException {
    return options.write(
        store,
        (contents, batch) -> {
          History history = contents.history(function);
          if (history.current().isEmpty()) {
            throw new StoreException(function + " is already dropped");
          }
          Edit edit = new Edit(function, contents.current(function), Optional.empty());
          options.review().check(List.of(edit), contents);
          Instant time = history.nextTime(Instant.now());
          String file = history.last().metadataFile();
          batch.put(
              history.plus(time, Operation.DROP, file, OptionalInt.empty(), options.attribution()));
          return edit;
        });
  }

  /** Goes back to the nearest earlier state that differs. */
  public Rollback stepBack(WriteOptions options) throws IOException {
    return options.write(
        store,
        (contents, batch) -> {
          History history = contents.history(function);
          Optional<Change> earlier = history.before(history.last());
          for (; earlier.isPresent(); earlier = history.before(earlier.get())) {
            if (!earlier.get().isDrop()) {
              Optional<Rollback> done = restore(contents, batch, history, earlier.get(), options);
              if (done.isPresent()) {
                return done.get();
              }
            }
          }
          throw new StoreException(
              function + " has no earlier version to roll back to; drop removes it");
        });
  }

  /** Goes back to the state at a time. It gives nothing if that is the state now. */
  public Optional<Rollback> restore(Instant time, WriteOptions options) throws IOException {
    return options.write(
        store,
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
          return restore(contents, batch, history, target.get(), options);
        });
  }

  private Optional<Rollback> restore(
      Contents contents, Batch batch, History history, Change target, WriteOptions options)
      throws IOException {
    FunctionMetadata wanted = state(contents, target);
    Instant time = history.nextTime(Instant.now());
    Optional<FunctionMetadata> served = contents.current(function);
    // A function that was dropped and published anew shares no versions with the one before.
    Optional<FunctionMetadata> current =
        served.filter(now -> now.functionUuid().equals(wanted.functionUuid()));
    Optional<FunctionMetadata> next =
        current.isPresent()
            ? Revision.of(current.get(), wanted, time)
            : Optional.of(Revision.adopted(wanted));
    if (next.isEmpty()) {
      return Optional.empty();
    }
    if (Exposure.wouldExpose(contents, history, wanted)) {
      if (!options.allowExposure()) {
        throw new StoreException(Exposure.refusal(history));
      }
      next = Optional.of(Revision.withoutPast(current.orElse(wanted), next.get(), time));
    }
    if (history.current().isEmpty()) {
      checkNameIsFree(contents);
    }
    Edit edit = new Edit(function, served, next);
    options.review().check(List.of(edit), contents);
    String file = history.newMetadataFile();
    OptionalInt restores = OptionalInt.of(target.number());
    batch.put(
        history.plus(time, Operation.ROLLBACK, file, restores, options.attribution()), next.get());
    return Optional.of(new Rollback(target, edit));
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
