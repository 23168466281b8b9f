package dev.icebergudf.trino.inliner.contract;

import io.trino.spi.type.Type;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The type of a parameter or of a result, with what it asks of a value beyond Trino's type. This
 * holds nothing of the query, so it may be kept in the query's analysis.
 */
public interface DeclaredType {
  Type type();

  /** The element of an array, the key or the value of a map, or a field of a row. */
  DeclaredType part(int position);

  /** Why no value of a type may be cast to this one, with the cure. */
  Optional<String> refusal(Type from);

  /** The regular expression that text must match to become a value of this type, if any. */
  Optional<String> textPattern();

  /** The number of bytes that a value must have, if any. */
  OptionalInt length();

  /** The error for a value that lacks the pattern or the length. */
  String invalidValueMessage();
}
