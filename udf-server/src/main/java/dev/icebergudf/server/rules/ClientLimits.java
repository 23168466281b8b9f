package dev.icebergudf.server.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.text.Printable;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.Set;

/** Keeps what is published within what a client can ask for, and can read when it comes. */
public final class ClientLimits {
  /** As a URL spells it. The server takes twice as much, which leaves room for a token. */
  private static final int MAX_NAME_BYTES = 8 * 1024;

  /** A client walks no deeper, so one such namespace would fail every listing of the catalog. */
  private static final int MAX_LEVELS = 100;

  /** The longest path of a file, with every byte of it escaped, is shorter. */
  private static final String LONGEST_LOCATION = "x".repeat(16 * 1024);

  private ClientLimits() {}

  /** Why no client could load a function of this name, if none could. */
  public static Optional<String> breach(FunctionIdentifier function) {
    String namespace = String.join("\u001f", function.namespace());
    Set<String> notSegments = Set.of("", ".", "..");
    if (notSegments.contains(namespace)
        || notSegments.contains(function.name())
        || function.namespace().stream().anyMatch(l -> l.isEmpty() || l.contains("\u001f"))) {
      return Optional.of("no URL can hold the name " + Printable.line(function));
    }
    if (function.namespace().size() > MAX_LEVELS) {
      return Optional.of("a namespace may have at most " + MAX_LEVELS + " levels");
    }
    String encoded = URLEncoder.encode(namespace + function.name(), UTF_8).replace("+", "%20");
    if (encoded.length() > MAX_NAME_BYTES) {
      return Optional.of("a name may take at most " + MAX_NAME_BYTES + " characters of a URL");
    }
    return Optional.empty();
  }

  /**
   * A client's limits are on the whole reply, which is a little more than the metadata in it.
   *
   * @throws IllegalArgumentException if the reply would be past one
   */
  public static FunctionMetadata check(FunctionMetadata metadata) {
    String reply =
        "{\"metadata-location\":\"%s\",\"metadata\":%s}"
            .formatted(LONGEST_LOCATION, FunctionMetadataParser.toJson(metadata));
    try {
      FunctionMetadataParser.fromJson(reply.getBytes(UTF_8), "metadata");
    } catch (InvalidMetadataException e) {
      throw new IllegalArgumentException(
          "a client would refuse the reply that carries this function: " + e.getMessage(), e);
    }
    return metadata;
  }
}
