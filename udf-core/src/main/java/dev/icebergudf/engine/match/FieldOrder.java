package dev.icebergudf.engine.match;

import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Both engines cast a struct's fields by position. So the value of a field that bears the name of
 * one in another position would silently land in the wrong place.
 */
public final class FieldOrder {
  private FieldOrder() {}

  /** Whether a field of one struct bears the name of a field in another position of the other. */
  public static boolean differs(StructType from, StructType to) {
    List<StructType.Field> given = from.fields();
    return given.size() == to.fields().size()
        && IntStream.range(0, given.size())
            .anyMatch(
                i ->
                    !sameName(given.get(i), to.fields().get(i))
                        && to.fields().stream().anyMatch(field -> sameName(given.get(i), field)));
  }

  /** As {@link #differs}, for the structs at any depth of two types. */
  static boolean differsAtAnyDepth(Type from, Type to) {
    if (from instanceof ListType source && to instanceof ListType target) {
      return differsAtAnyDepth(source.element(), target.element());
    }
    if (from instanceof MapType source && to instanceof MapType target) {
      return differsAtAnyDepth(source.key(), target.key())
          || differsAtAnyDepth(source.value(), target.value());
    }
    return from instanceof StructType source
        && to instanceof StructType target
        && source.fields().size() == target.fields().size()
        && (differs(source, target)
            || IntStream.range(0, source.fields().size())
                .anyMatch(
                    i ->
                        differsAtAnyDepth(
                            source.fields().get(i).type(), target.fields().get(i).type())));
  }

  static boolean sameName(StructType.Field one, StructType.Field other) {
    return one.name().toLowerCase(Locale.ROOT).equals(other.name().toLowerCase(Locale.ROOT));
  }
}
