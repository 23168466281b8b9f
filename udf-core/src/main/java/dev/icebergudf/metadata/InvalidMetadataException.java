package dev.icebergudf.metadata;

/** Metadata that is not JSON, breaks the spec, or is past a limit. */
public final class InvalidMetadataException extends RuntimeException {

  /** Takes where the fault is, such as {@code $.definitions[0].current-version-id}. */
  InvalidMetadataException(String path, String problem) {
    super(path + ": " + problem);
  }
}
