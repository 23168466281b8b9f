package dev.icebergudf.engine;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.SignatureMatcher;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.PrimitiveType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An engine whose types are their own spellings, in upper case, and which lacks some. */
final class TestEngine extends TypeMapping<String> {
  /** Has a type for UUIDs, as Trino does. */
  static final TestEngine RICH = new TestEngine(Set.of(), false);

  /** Has no times of day or nanoseconds, and holds a UUID in a string, as Spark does. */
  static final TestEngine POOR =
      new TestEngine(
          Set.of(PrimitiveType.TIME, PrimitiveType.TIMESTAMP_NS, PrimitiveType.TIMESTAMPTZ_NS),
          true);

  private final Set<PrimitiveType> lacking;
  private final boolean uuidIsString;

  private TestEngine(Set<PrimitiveType> lacking, boolean uuidIsString) {
    this.lacking = lacking;
    this.uuidIsString = uuidIsString;
  }

  PickedCall pick(List<Overload> overloads, List<CallArgument> arguments) {
    SignatureMatcher matcher =
        uuidIsString
            ? SignatureMatcher.withUuidAsString(this::toEngine)
            : SignatureMatcher.withUuidType(this::toEngine);
    return new CallPicker(matcher, availability(false))
        .pick("udf.ns.f", overloads, FunctionType.UDF, arguments);
  }

  /** Refuses the body {@code bad}. */
  Availability availability(boolean showsBodies) {
    return new Availability("Test", this) {
      @Override
      protected boolean showsBodyInPlan(Overload overload) {
        return showsBodies;
      }

      @Override
      protected void checkBody(Overload overload) {
        if (overload.body().sql().equals("bad")) {
          throw overload.invalidBody("it does not parse");
        }
      }
    };
  }

  @Override
  protected Optional<String> primitive(PrimitiveType type) {
    return lacking.contains(type) ? Optional.empty() : Optional.of(type.name());
  }

  @Override
  protected String decimal(DecimalType type) {
    return "DECIMAL(" + type.precision() + "," + type.scale() + ")";
  }

  @Override
  protected String list(String element) {
    return "ARRAY(" + element + ")";
  }

  @Override
  protected Optional<String> map(String key, String value) {
    return key.equals("VARIANT") ? Optional.empty() : Optional.of("MAP(" + key + "," + value + ")");
  }

  @Override
  protected Optional<String> struct(List<Field<String>> fields) {
    return Optional.of(
        fields.stream()
            .map(field -> field.name() + " " + field.type())
            .collect(joining(",", "ROW(", ")")));
  }
}
