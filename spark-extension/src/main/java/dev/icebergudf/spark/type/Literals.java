package dev.icebergudf.spark.type;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.icebergudf.engine.match.Constant;
import dev.icebergudf.engine.match.Literal;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.ParserShim;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads the literals of a call for the picker, and writes back the constants that it makes. */
public final class Literals {
  private Literals() {}

  /** The value that an argument spells out, as it came from the parser. */
  public static Optional<Literal> read(Expression argument) {
    if (argument instanceof org.apache.spark.sql.catalyst.expressions.Literal literal) {
      return ParserShim.timestampWithNoZone(argument)
          .<Literal>map(Literal.Timestamp::new)
          .or(() -> scalar(literal.value(), literal.dataType()));
    }
    if (argument instanceof UnaryMinus minus) {
      return read(minus.child()).flatMap(Literals::negate);
    }
    if (argument instanceof Alias field) {
      return read(field.child());
    }
    if (argument instanceof CreateNamedStruct row) {
      return readAll(Scala.list(row.valExprs())).map(Literal.StructOf::new);
    }
    if (argument instanceof UnresolvedFunction call && call.nameParts().size() == 1) {
      return readAll(Scala.list(call.arguments()))
          .flatMap(parts -> constructed(Ascii.toLowerCase(call.nameParts().head()), parts));
    }
    return Optional.empty();
  }

  public static Expression write(Constant constant) {
    DataType type = SparkTypes.toSpark(constant.type());
    return new org.apache.spark.sql.catalyst.expressions.Literal(
        toCatalyst(constant.value(), type), type);
  }

  private static Optional<Literal> scalar(@Nullable Object value, DataType type) {
    Literal literal = null;
    if (value == null) {
      literal = type.equals(DataTypes.NullType) ? new Literal.Null() : null;
    } else if (value instanceof Boolean truth) {
      literal = new Literal.Bool(truth);
    } else if (value instanceof Decimal decimal) {
      literal = new Literal.ExactNumber(decimal.toJavaBigDecimal());
    } else if (type instanceof IntegralType) {
      literal = new Literal.ExactNumber(BigDecimal.valueOf(((Number) value).longValue()));
    } else if (value instanceof Double number) {
      literal = new Literal.ApproximateNumber(number);
    } else if (value instanceof UTF8String text) {
      literal = new Literal.Text(text.toString());
    } else if (type.equals(DataTypes.DateType)) {
      literal = new Literal.Date(LocalDate.ofEpochDay((Integer) value));
    } else if (type.equals(DataTypes.TimestampNTZType)) {
      literal = new Literal.Timestamp(DateTimeUtils.microsToLocalDateTime((Long) value));
    }
    return Optional.ofNullable(literal);
  }

  private static Optional<Literal> negate(Literal literal) {
    if (literal instanceof Literal.ExactNumber number) {
      return Optional.of(new Literal.ExactNumber(number.value().negate()));
    }
    return literal instanceof Literal.ApproximateNumber number
        ? Optional.of(new Literal.ApproximateNumber(-number.value()))
        : Optional.empty();
  }

  private static Optional<List<Literal>> readAll(List<Expression> parts) {
    List<Literal> literals = parts.stream().flatMap(part -> read(part).stream()).toList();
    return literals.size() == parts.size() ? Optional.of(literals) : Optional.empty();
  }

  private static Optional<Literal> constructed(String function, List<Literal> parts) {
    List<Map.Entry<Literal, Literal>> pairs =
        IntStream.range(0, parts.size() / 2)
            .mapToObj(i -> Map.entry(parts.get(2 * i), parts.get(2 * i + 1)))
            .toList();
    return switch (function) {
      case "array" -> Optional.of(new Literal.ListOf(parts));
      case "map" -> Optional.of(new Literal.MapOf(pairs));
      case "named_struct" ->
          Optional.of(new Literal.StructOf(Lists.transform(pairs, Map.Entry::getValue)));
      default -> Optional.empty();
    };
  }

  private static @Nullable Object toCatalyst(@Nullable Object value, DataType type) {
    if (value instanceof List<?> elements && type instanceof ArrayType array) {
      return toArray(elements, array.elementType());
    }
    if (value instanceof List<?> fields && type instanceof StructType struct) {
      return new GenericInternalRow(
          IntStream.range(0, fields.size())
              .mapToObj(i -> toCatalyst(fields.get(i), struct.apply(i).dataType()))
              .toArray());
    }
    if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
      return new ArrayBasedMapData(
          toArray(entries.keySet(), map.keyType()), toArray(entries.values(), map.valueType()));
    }
    return CatalystTypeConverters.createToCatalystConverter(type)
        .apply(value instanceof UUID ? value.toString() : value);
  }

  private static ArrayData toArray(Collection<?> values, DataType type) {
    return new GenericArrayData(values.stream().map(value -> toCatalyst(value, type)).toArray());
  }
}
