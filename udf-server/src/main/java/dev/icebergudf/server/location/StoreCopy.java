package dev.icebergudf.server.location;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Maps;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.location.FunctionCopy.Outcome;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.server.store.StoreException;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Copies a store, with every history and every metadata file, byte for byte. The target may be an
 * earlier copy, which is checked against the source, mended and brought up to date.
 */
public final class StoreCopy {
  /**
   * What a copy did, with each function counted once.
   *
   * @param incomplete the functions of which the target may not have every file whole
   * @param warnings a sentence for each file that was missing or damaged, on either side
   */
  public record Result(int copied, int unchanged, int incomplete, List<String> warnings) {}

  private StoreCopy() {}

  public static Result copy(StoreLocation from, StoreLocation to) throws IOException {
    if (from.contains(to) || to.contains(from)) {
      throw new StoreException(
          "Cannot copy %s to %s: they are the same place, or one is inside the other"
              .formatted(from, to));
    }
    try (FunctionStore source = from.open();
        FunctionStore target = to.openOrNew()) {
      return summary(copy(source, target));
    }
  }

  private static List<FunctionCopy> copy(FunctionStore from, FunctionStore to) throws IOException {
    Contents source = from.nonEmptyContents();
    Map<FunctionIdentifier, History> wanted = byFunction(source);
    return to.write(
        (target, batch) -> {
          Map<FunctionIdentifier, History> held = byFunction(target);
          for (History history : held.values()) {
            if (!historyOf(history.function(), wanted).startsWith(history)) {
              throw new StoreException(
                  "%s has changes to %s that %s lacks, so nothing was copied: copy to a new store"
                      .formatted(to, Printable.line(history.function()), from));
            }
          }
          List<FunctionCopy> copies =
              Parallel.map(
                  wanted.values(),
                  history ->
                      FunctionCopy.plan(
                          source, history, target, historyOf(history.function(), held)));
          copies.forEach(copy -> copy.update().ifPresent(batch::add));
          return copies;
        });
  }

  private static Result summary(List<FunctionCopy> copies) {
    ImmutableMultiset<Outcome> outcomes =
        copies.stream().map(FunctionCopy::outcome).collect(ImmutableMultiset.toImmutableMultiset());
    return new Result(
        outcomes.count(Outcome.COPIED),
        outcomes.count(Outcome.UNCHANGED),
        outcomes.count(Outcome.INCOMPLETE),
        copies.stream().flatMap(copy -> copy.warnings().stream()).toList());
  }

  private static Map<FunctionIdentifier, History> byFunction(Contents contents) throws IOException {
    try {
      return Maps.uniqueIndex(contents.histories(), History::function);
    } catch (StoreException e) {
      throw new StoreException(e.getMessage() + ", so nothing was copied");
    }
  }

  private static History historyOf(
      FunctionIdentifier function, Map<FunctionIdentifier, History> histories) {
    return histories.getOrDefault(function, new History(function, List.of()));
  }
}
