package dev.icebergudf.trino.inliner.contract;

import io.trino.spi.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The overload that a call means, and how to pass its arguments. */
public interface Pick {
  Callee callee();

  /** Whether the arguments' types decided it, so that it holds for any values of them. */
  boolean isByTypes();

  /** For each parameter, the position of its argument in the call. */
  List<Integer> positions();

  /**
   * The type and the value that take the place of a parameter's literal, if that needs converting.
   * A value is a List or a Map, which may hold nulls, or else an object whose text casts to it.
   */
  Optional<Map.Entry<Type, Object>> converted(int parameter);
}
