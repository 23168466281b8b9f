package dev.icebergudf.sandbox.sql;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.engine.TypeMapping;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;

/** Spells Iceberg types in a dialect, to cast values to them. */
public final class SqlTypes extends TypeMapping<String> {
  private static final Type ANY_LONG = new DecimalType(20, 0);

  private final Dialect dialect;

  public SqlTypes(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Casts an expression, or leaves it as it is where the engine cannot spell the type. */
  public String cast(String expression, Type type) {
    String operand = bracket(expression);
    return toEngine(type).map(name -> "CAST(" + operand + " AS " + name + ")").orElse(operand);
  }

  /** Casts an expression that needs no brackets, to a type that the engine is known to have. */
  public String plainCast(String expression, Type type) {
    return "CAST(" + expression + " AS " + toEngine(type).orElseThrow() + ")";
  }

  /** An expression in brackets. A line break ends any comment that it ends with. */
  public static String bracket(String expression) {
    return "(" + expression + (expression.contains("--") ? "\n)" : ")");
  }

  /**
   * A type with a decimal for each whole number in it, since Spark rounds only in a cast to a
   * decimal. Spark may refuse to cast a map's keys, so they stay.
   */
  public static Type rounding(Type type) {
    if (type instanceof ListType list) {
      return new ListType(rounding(list.element()));
    }
    if (type instanceof MapType map) {
      return new MapType(map.key(), rounding(map.value()));
    }
    if (type instanceof StructType struct) {
      return new StructType(
          struct.fields().stream()
              .map(field -> new StructType.Field(field.name(), rounding(field.type())))
              .toList());
    }
    return type == PrimitiveType.INT || type == PrimitiveType.LONG ? ANY_LONG : type;
  }

  @Override
  protected Optional<String> primitive(PrimitiveType type) {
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

  @Override
  protected String decimal(DecimalType type) {
    return type.toString();
  }

  @Override
  protected String list(String element) {
    return nested("array", element);
  }

  @Override
  protected Optional<String> map(String key, String value) {
    return Optional.of(nested("map", key + ", " + value));
  }

  @Override
  protected Optional<String> struct(List<Field<String>> fields) {
    String list =
        fields.stream()
            .map(field -> dialect.quote(field.name()) + " " + field.type())
            .collect(joining(", "));
    return Optional.of(nested(either("row", "struct"), list));
  }

  private String nested(String name, String parts) {
    return either("%s(%s)", "%s<%s>").formatted(name, parts);
  }

  private Optional<String> onlyInTrino(String name) {
    return dialect == Dialect.TRINO ? Optional.of(name) : Optional.empty();
  }

  private String either(String trino, String spark) {
    return switch (dialect) {
      case TRINO -> trino;
      case SPARK -> spark;
    };
  }
}
