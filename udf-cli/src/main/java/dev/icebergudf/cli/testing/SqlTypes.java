package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;

/** Spells Iceberg types in an engine's SQL, to cast a test's arguments to them. */
record SqlTypes(EngineKind engine) {
  /** Casts an expression, or leaves it as it is where the engine cannot spell the type. */
  String cast(String expression, Type type) {
    // The line break ends a comment that the expression may end with.
    return spell(type)
        .map(name -> "CAST((" + expression + "\n) AS " + name + ")")
        .orElse("(" + expression + "\n)");
  }

  Optional<String> spell(Type type) {
    if (type instanceof PrimitiveType primitive) {
      return spell(primitive);
    }
    if (type instanceof DecimalType) {
      return Optional.of(type.toString());
    }
    if (type instanceof FixedType) {
      return spell(PrimitiveType.BINARY);
    }
    if (type instanceof ListType list) {
      return nested("array", List.of(spell(list.element())));
    }
    if (type instanceof MapType map) {
      return nested("map", List.of(spell(map.key()), spell(map.value())));
    }
    if (type instanceof StructType struct) {
      return nested(either("row", "struct"), struct.fields().stream().map(this::spell).toList());
    }
    return Optional.empty();
  }

  private Optional<String> spell(StructType.Field field) {
    return spell(field.type()).map(type -> engine.quote(field.name()) + " " + type);
  }

  private Optional<String> spell(PrimitiveType type) {
    return switch (type) {
      case BOOLEAN, INT, DOUBLE, DATE, VARIANT -> Optional.of(type.toString());
      case LONG -> Optional.of("bigint");
      case FLOAT -> Optional.of("real");
      case STRING -> Optional.of(either("varchar", "string"));
      case BINARY -> Optional.of(either("varbinary", "binary"));
      case UUID -> Optional.of(either("uuid", "string"));
      case TIMESTAMP -> Optional.of(either("timestamp(6)", "timestamp_ntz"));
      case TIMESTAMPTZ -> Optional.of(either("timestamp(6) with time zone", "timestamp"));
      case TIME -> onlyInTrino("time(6)");
      case TIMESTAMP_NS -> onlyInTrino("timestamp(9)");
      case TIMESTAMPTZ_NS -> onlyInTrino("timestamp(9) with time zone");
      case UNKNOWN -> Optional.empty();
    };
  }

  private Optional<String> nested(String name, List<Optional<String>> parts) {
    if (parts.contains(Optional.empty())) {
      return Optional.empty();
    }
    String list = parts.stream().flatMap(Optional::stream).collect(joining(", "));
    return Optional.of(either("%s(%s)", "%s<%s>").formatted(name, list));
  }

  private Optional<String> onlyInTrino(String name) {
    return engine == EngineKind.TRINO ? Optional.of(name) : Optional.empty();
  }

  private String either(String trino, String spark) {
    return switch (engine) {
      case TRINO -> trino;
      case SPARK -> spark;
    };
  }
}
