package dev.icebergudf.engine.match;

import dev.icebergudf.text.LetterCase;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Both engines cast a struct's fields by position. So the value of a field that bears the name of
 * one in another position would silently land in the wrong place.
 */
public final class FieldOrder {
  private FieldOrder() {}

  /** Whether a field of one struct bears the name of a field in another position of the other. */
  public static boolean differs(StructType from, StructType to) {
    return from.fields().size() == to.fields().size()
        && differs(from.fieldNames(), to.fieldNames());
  }

  /**
   * Whether, of two lists of one length, the first has a name that the second has in another place,
   * where the first lacks it. So {@code SELECT id, id} may fill the columns {@code id, parent}.
   */
  public static boolean differs(List<String> given, List<String> declared) {
    Set<String> missing = new TreeSet<>(LetterCase.IGNORED);
    List<String> strays = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      if (!LetterCase.matches(declared.get(i), given.get(i))) {
        missing.add(declared.get(i));
        strays.add(given.get(i));
      }
    }
    return strays.stream().anyMatch(missing::contains);
  }

  /** As {@link #differs(StructType, StructType)}, for the structs at any depth of two types. */
  static boolean differsAtAnyDepth(Type from, Type to) {
    List<Type> given = NestedTypes.partsOf(from);
    List<Type> declared = NestedTypes.partsOf(to);
    if (from.getClass() != to.getClass() || given.size() != declared.size()) {
      return false;
    }
    return (from instanceof StructType source && differs(source, (StructType) to))
        || IntStream.range(0, given.size())
            .anyMatch(i -> differsAtAnyDepth(given.get(i), declared.get(i)));
  }
}
