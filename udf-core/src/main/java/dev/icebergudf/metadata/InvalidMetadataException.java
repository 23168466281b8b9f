package dev.icebergudf.metadata;

/** Metadata that is not JSON, breaks the spec, or is past a limit. */
public final class InvalidMetadataException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String path;

  InvalidMetadataException(String path, String problem) {
    super(path + ": " + problem);
    this.path = path;
  }

  /** Where the fault is, such as {@code $.definitions[0].current-version-id}. */
  public String path() {
    return path;
  }
}
