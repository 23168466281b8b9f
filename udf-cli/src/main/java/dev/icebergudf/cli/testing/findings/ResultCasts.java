package dev.icebergudf.cli.testing.findings;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Whether the cast from a body's own type to the declared one means the same in both engines. */
final class ResultCasts implements Question {
  private static final Set<Type> TIMESTAMPS =
      Set.of(
          PrimitiveType.TIMESTAMP,
          PrimitiveType.TIMESTAMPTZ,
          PrimitiveType.TIMESTAMP_NS,
          PrimitiveType.TIMESTAMPTZ_NS);

  private final Subject subject;
  private final List<StructType.Field> results;
  private final Target probe;

  ResultCasts(Subject subject) {
    this.subject = subject;
    Type declared = subject.target().overload().returnType();
    if (subject.target().isTable()) {
      results = ((StructType) declared).fields();
      List<String> columns = IntStream.range(0, results.size()).mapToObj(i -> "c" + i).toList();
      String types =
          columns.stream()
              .map(column -> "typeof(any_value(" + column + "))")
              .collect(joining(", "));
      probe =
          subject.around(
              Definition.table(
                  new StructType(
                      columns.stream()
                          .map(column -> new StructType.Field(column, PrimitiveType.STRING))
                          .toList())),
              body ->
                  "SELECT %s FROM (%s) t(%s) WHERE false"
                      .formatted(types, body, String.join(", ", columns)));
    } else {
      results = List.of(new StructType.Field("result", declared));
      probe = subject.around(Definition.scalar(PrimitiveType.STRING), BodyTypes::typeOf);
    }
  }

  @Override
  public List<String> ask(Session session) {
    List<Optional<Type>> given = BodyTypes.ask(session, subject.query(probe));
    List<String> findings = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      StructType.Field result = results.get(i);
      String place = subject.target().isTable() ? "column '" + result.name() + "'" : "the result";
      given
          .get(i)
          .ifPresent(type -> findings.addAll(check(subject.engine(), place, type, result.type())));
    }
    return findings;
  }

  /** Follows both types down, as the cast does. */
  static List<String> check(EngineKind engine, String place, Type given, Type declared) {
    List<String> findings = new ArrayList<>();
    if (given instanceof ListType from && declared instanceof ListType to) {
      findings.addAll(check(engine, "an element of " + place, from.element(), to.element()));
    } else if (given instanceof MapType from && declared instanceof MapType to) {
      findings.addAll(check(engine, "a key of " + place, from.key(), to.key()));
      findings.addAll(check(engine, "a value of " + place, from.value(), to.value()));
    } else if (given instanceof StructType from && declared instanceof StructType to) {
      ColumnOrder.mismatch("the fields of " + place, ColumnOrder.names(to), ColumnOrder.names(from))
          .ifPresent(findings::add);
      Streams.forEachPair(
          from.fields().stream(),
          to.fields().stream(),
          (one, other) ->
              findings.addAll(
                  check(
                      engine,
                      "field '%s' of %s".formatted(other.name(), place),
                      one.type(),
                      other.type())));
    } else {
      difference(engine, given, declared)
          .ifPresent(why -> findings.add(place + " is cast from " + why));
    }
    return findings;
  }

  private static Optional<String> difference(EngineKind engine, Type given, Type declared) {
    if (declared == PrimitiveType.STRING) {
      if (given == PrimitiveType.DOUBLE || given == PrimitiveType.FLOAT) {
        return Optional.of(
            given
                + " to string, and the engines write it differently, as 1.0E0 and 1.0; cast it to a decimal first, or format it");
      }
      return TIMESTAMPS.contains(given)
          ? Optional.of(
              "a timestamp to string, and the engines write its fraction and zone differently; format it in each dialect")
          : Optional.empty();
    }
    // Spark has no type for a UUID but string.
    boolean isCast = declared != PrimitiveType.UUID || engine != EngineKind.SPARK;
    boolean isEncoding = declared == PrimitiveType.BINARY || declared instanceof FixedType;
    return given == PrimitiveType.STRING && isCast && !isEncoding
        ? Optional.of(
            "string to %s, and each engine reads some texts that the other refuses; if you know the text's form, write the cast in the body"
                .formatted(declared))
        : Optional.empty();
  }
}
