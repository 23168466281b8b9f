package dev.icebergudf.server.store;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The changes of one write. Nothing reaches the store until the whole batch is known. */
public final class Batch {
  /** Gives a file's bytes when they are needed. */
  public interface Source {
    byte[] read() throws IOException;
  }

  /**
   * A function's history, which is its old one or longer, and by name the metadata files that the
   * store lacks or holds damaged.
   */
  public record Update(History history, Map<String, Source> files) {
    public FunctionIdentifier function() {
      return history.function();
    }
  }

  private final List<Update> updates = new ArrayList<>();

  /** Gives a function a longer history, which names no new metadata file. */
  public void put(History history) {
    add(new Update(history, Map.of()));
  }

  /** Gives a function a longer history, whose last change names this metadata's file. */
  public void put(History history, FunctionMetadata metadata) {
    Source file = () -> StoreJson.bytes(FunctionMetadataParser.toJson(metadata));
    add(new Update(history, Map.of(history.last().metadataFile(), file)));
  }

  public void add(Update update) {
    updates.add(update);
  }

  public List<Update> updates() {
    return List.copyOf(updates);
  }
}
