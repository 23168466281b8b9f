package dev.icebergudf.engine;

import static dev.icebergudf.types.NestedTypes.partsOf;

import dev.icebergudf.engine.match.FieldOrder;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A declared type that a call casts a value to: that of a parameter, of a result, or of a part of
 * either. It applies the {@link CastTable}, and words the errors.
 *
 * @param function what a message calls the overload
 * @param place what a message calls the value, such as {@code an element of the result}
 */
public record CastTarget(String function, String place, Type type) {
  public static CastTarget parameter(Overload overload, int position) {
    return parameter(overload.signature(), overload.parameters().get(position));
  }

  public static CastTarget parameter(String function, Parameter parameter) {
    return new CastTarget(function, "the argument for " + parameter.name(), parameter.type());
  }

  /** The result of a scalar. */
  public static CastTarget result(Overload overload) {
    return new CastTarget(overload.signature(), "the result", overload.definition().returnType());
  }

  /** A column of a table function. */
  public static CastTarget column(Overload overload, int position) {
    return column(overload.signature(), overload.definition().columns().get(position));
  }

  public static CastTarget column(String function, StructType.Field column) {
    return new CastTarget(function, "column " + column.name(), column.type());
  }

  /** The element of a list, the key or the value of a map, or a field of a struct. */
  public CastTarget part(int position) {
    String part;
    if (type instanceof StructType struct) {
      part = "field " + struct.fields().get(position).name();
    } else if (type instanceof MapType) {
      part = position == 0 ? "a key" : "a value";
    } else {
      part = "an element";
    }
    return new CastTarget(function, part + " of " + place, partsOf(type).get(position));
  }

  /**
   * Why no value of a type may be cast to this one, with the cure.
   *
   * @param from empty if Iceberg has no type that holds the values
   * @param engineType the type as the engine spells it
   */
  public Optional<String> refusal(Optional<Type> from, String engineType) {
    return from.isPresent() ? refusal(from.get()) : Optional.of(noCast(engineType));
  }

  private Optional<String> refusal(Type from) {
    List<Type> parts = partsOf(from);
    if (from.getClass() != type.getClass() || parts.isEmpty()) {
      return CastTable.allows(from, type) ? Optional.empty() : Optional.of(noCast(from.toString()));
    }
    if (parts.size() != partsOf(type).size()) {
      return Optional.of(noCast(from.toString()));
    }
    if (from instanceof StructType given
        && type instanceof StructType declared
        && FieldOrder.differs(given, declared)) {
      return Optional.of(
          "%s has the fields (%s), and (%s) are declared; fields are matched by position, so reorder or rename them in the body"
              .formatted(place, names(given), names(declared)));
    }
    return IntStream.range(0, parts.size())
        .mapToObj(i -> part(i).refusal(parts.get(i)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The regular expression that text must match to become a value of this type, if any. */
  public Optional<String> textPattern() {
    return CastTable.textForm(type).map(CastTable.TextForm::pattern);
  }

  /** The number of bytes that a value must have, if any. */
  public OptionalInt length() {
    return type instanceof FixedType fixed ? OptionalInt.of(fixed.length()) : OptionalInt.empty();
  }

  /**
   * The error for a value that lacks the pattern or the length. It does not quote the value, which
   * may come from a secure body.
   */
  public String invalidValueMessage() {
    String cure =
        type instanceof FixedType fixed
            ? "it must have exactly %s bytes".formatted(fixed.length())
            : "as text, it must look like " + CastTable.textForm(type).orElseThrow().example();
    return "Function %s failed: %s is not a valid %s; %s".formatted(function, place, type, cure);
  }

  private String noCast(String from) {
    return "%s is of type %s, which cannot be cast to %s alike in every engine; convert it in the body, or declare another type"
        .formatted(place, from, type);
  }

  private static String names(StructType struct) {
    return String.join(", ", struct.fieldNames());
  }
}
