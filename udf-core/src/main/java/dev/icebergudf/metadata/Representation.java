package dev.icebergudf.metadata;

/** One way to write a version's body. */
public sealed interface Representation permits SqlRepresentation, UnknownRepresentation {
  /** The representation's {@code type} field. */
  String type();
}
