package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.metadata.DefinitionLogEntry;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.server.rules.ClientLimits;
import dev.icebergudf.server.rules.NameConflicts;
import dev.icebergudf.server.rules.WritingRules;
import dev.icebergudf.server.store.Attribution;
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
  /** A change to one function, with the history that records it. */
  private record Update(Edit edit, History history) {}

  /** What one source leads to. It has no update if it is unchanged, or cannot be worked out. */
  private record Plan(SourceFile source, Optional<Update> update, List<String> refusals) {}

  private final FunctionStore store;
  private final WriteOptions options;

  /** Publishes with {@link WriteOptions#SCRATCH}. */
  public Publisher(FunctionStore store) {
    this(store, WriteOptions.SCRATCH);
  }

  public Publisher(FunctionStore store, WriteOptions options) {
    this.store = store;
    this.options = options;
  }

  /** Returns an edit for each source that differs from what the store has. */
  public List<Edit> publish(List<SourceFile> sources) throws IOException {
    return options.write(
        store,
        (contents, batch) -> {
          List<Edit> edits = new ArrayList<>();
          for (Update update : updates(sources, contents)) {
            edits.add(update.edit());
            batch.put(update.history(), update.edit().after().orElseThrow());
          }
          options.review().check(edits, contents);
          return edits;
        });
  }

  private List<Update> updates(List<SourceFile> sources, Contents contents) throws IOException {
    NameConflicts conflicts = new NameConflicts();
    contents.functions().forEach(conflicts::add);
    List<Problem> problems = new ArrayList<>();
    List<Update> updates = new ArrayList<>();
    for (Plan plan : Parallel.map(sources, source -> plan(source, contents))) {
      Path file = plan.source().file();
      conflicts
          .add(plan.source().identifier())
          .ifPresent(
              conflict -> problems.add(new Problem(file, conflict + ", which is in the store")));
      plan.refusals().forEach(refusal -> problems.add(new Problem(file, refusal)));
      plan.update().ifPresent(updates::add);
    }
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(problems);
    }
    return updates;
  }

  private Plan plan(SourceFile source, Contents contents) throws IOException {
    List<String> refusals = new ArrayList<>(WritingRules.breaches(source.metadata()));
    ClientLimits.breach(source.identifier()).ifPresent(refusals::add);
    try {
      return new Plan(source, update(source, contents, refusals), refusals);
    } catch (StoreException | InvalidMetadataException | IllegalArgumentException e) {
      refusals.add(String.valueOf(e.getMessage()));
      return new Plan(source, Optional.empty(), refusals);
    }
  }

  private Optional<Update> update(SourceFile source, Contents contents, List<String> refusals)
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
      History published = published(history, imports ? first.definitionLog() : List.of(), time);
      return Optional.of(
          new Update(new Edit(function, Optional.empty(), Optional.of(first)), published));
    }

    FunctionMetadata current = readCurrent(contents, history);
    Optional<FunctionMetadata> next = Revision.of(current, wanted, time);
    if (next.isEmpty()) {
      return Optional.empty();
    }
    if (current.secure() && exposes(contents, history, wanted, refusals)) {
      next = Optional.of(Revision.withoutPast(current, next.get(), time));
    }
    if (!options.allowRemoval()) {
      for (String removal : Differences.removals(current, wanted)) {
        refusals.add(
            "%s would lose %s; pass --allow-removal if that is meant".formatted(function, removal));
      }
    }
    Edit edit = new Edit(function, Optional.of(current), next);
    return Optional.of(new Update(edit, published(history, List.of(), time)));
  }

  /** Whether {@code secure} goes off. Unless that is allowed, it also adds a refusal. */
  private boolean exposes(
      Contents contents, History history, FunctionMetadata wanted, List<String> refusals)
      throws IOException {
    boolean exposes = Exposure.wouldExpose(contents, history, wanted);
    if (exposes && !options.allowExposure()) {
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
    History history = before;
    for (int index = 0; index < past.size(); index++) {
      Instant then = Instant.ofEpochMilli(past.get(index).timestampMillis());
      history = history.plus(then, Operation.IMPORT, file, OptionalInt.of(index), Attribution.NONE);
    }
    return history.plus(
        history.nextTime(time),
        Operation.PUBLISH,
        file,
        OptionalInt.empty(),
        options.attribution());
  }
}
