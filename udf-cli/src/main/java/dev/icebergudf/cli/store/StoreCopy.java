package dev.icebergudf.cli.store;

import com.google.common.collect.Maps;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.store.Batch.Update;
import dev.icebergudf.cli.text.Printable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Copies a store, with every history and every metadata file, byte for byte. The target may be an
 * earlier copy, which is brought up to date.
 */
public final class StoreCopy {
  /**
   * What a copy did.
   *
   * @param missingFiles those that a history names and the source lacks, as the copy now does
   */
  public record Result(int copied, int unchanged, List<String> missingFiles) {}

  private final Contents source;
  private final Set<String> missingFiles = new ConcurrentSkipListSet<>();

  private StoreCopy(Contents source) {
    this.source = source;
  }

  public static Result copy(FunctionStore from, FunctionStore to) throws IOException {
    StoreCopy copy = new StoreCopy(from.contents());
    Map<FunctionIdentifier, History> wanted = byFunction(copy.source);
    int copied =
        to.write(
            (target, batch) -> {
              Map<FunctionIdentifier, History> held = byFunction(target);
              for (History history : held.values()) {
                if (!historyOf(history.function(), wanted).startsWith(history)) {
                  throw new StoreException(
                      "%s has changes to %s that %s lacks, so nothing was copied: copy to a new store"
                          .formatted(to, Printable.line(history.function()), from));
                }
              }
              for (History history : wanted.values()) {
                History earlier = historyOf(history.function(), held);
                if (!earlier.equals(history)) {
                  batch.add(copy.update(earlier, history));
                }
              }
              return batch.updates().size();
            });
    return new Result(copied, wanted.size() - copied, List.copyOf(copy.missingFiles));
  }

  private Update update(History earlier, History history) {
    Map<String, Batch.Source> files = new HashMap<>();
    for (Change change : history.changes()) {
      files.put(change.metadataFile(), () -> read(history.function(), change.metadataFile()));
    }
    earlier.changes().forEach(change -> files.remove(change.metadataFile()));
    return new Update(history, files);
  }

  private Optional<byte[]> read(FunctionIdentifier function, String file) throws IOException {
    Optional<byte[]> bytes = source.bytes(function, file);
    if (bytes.isEmpty()) {
      missingFiles.add(source.folder(function) + "/" + file);
    }
    return bytes;
  }

  private static Map<FunctionIdentifier, History> byFunction(Contents contents) throws IOException {
    return Maps.uniqueIndex(contents.histories(), History::function);
  }

  private static History historyOf(
      FunctionIdentifier function, Map<FunctionIdentifier, History> histories) {
    return histories.getOrDefault(function, new History(function, List.of()));
  }
}
