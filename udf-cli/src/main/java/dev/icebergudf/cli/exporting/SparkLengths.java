package dev.icebergudf.cli.exporting;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;

/** Spark has a {@code fixed[n]} as binary of any length, and a call checks the length. */
final class SparkLengths {
  /** A condition under which a value is not valid, and the error for it. */
  private record Check(String condition, String message) {
    Check inAnyOf(String array) {
      return new Check("exists(%s, e -> %s)".formatted(array, condition), message);
    }
  }

  private final List<Check> checks = new ArrayList<>();

  /** Takes a value that goes in or out. It is read once for each {@code fixed[n]} in its type. */
  void add(String value, CastTarget target) {
    // The cast gives a struct's fields their declared names.
    checks.addAll(checks(Dialect.SPARK.types().cast(value, target.type()), target));
  }

  boolean isEmpty() {
    return checks.isEmpty();
  }

  /** An expression that gives a value, unless a length is wrong. */
  String guard(String value) {
    return checks.isEmpty()
        ? value
        : checks.stream()
            .map(
                each ->
                    "WHEN %s THEN raise_error(%s)"
                        .formatted(each.condition(), Dialect.SPARK.string(each.message())))
            .collect(joining("\n", "CASE ", "\nELSE " + value + " END"));
  }

  private static List<Check> checks(String value, CastTarget target) {
    Type type = target.type();
    if (type instanceof FixedType fixed) {
      return List.of(
          new Check(
              "length(%s) <> %s".formatted(value, fixed.length()), target.invalidValueMessage()));
    }
    List<Check> checks = new ArrayList<>();
    for (int i = 0; i < NestedTypes.partsOf(type).size(); i++) {
      if (type instanceof StructType struct) {
        checks.addAll(
            checks(
                value + "." + Dialect.SPARK.quote(struct.fields().get(i).name()), target.part(i)));
      } else {
        String array =
            type instanceof ListType ? value : (i == 0 ? "map_keys(" : "map_values(") + value + ")";
        checks("e", target.part(i)).forEach(each -> checks.add(each.inAnyOf(array)));
      }
    }
    return checks;
  }
}
