package dev.icebergudf.trino.catalog;

import static io.trino.spi.type.CharType.createCharType;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TimeType.createTimeType;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.TimestampWithTimeZoneType.createTimestampWithTimeZoneType;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import org.junit.jupiter.api.Test;

class ArgumentTypesTest {
  @Test
  void takesTheNarrowestTypeThatHoldsTheValue() {
    assertThat(iceberg(new ArrayType(SMALLINT))).isEqualTo("list<int>");
    assertThat(iceberg(createCharType(2))).isEqualTo("string");
    assertThat(iceberg(createTimeType(3))).isEqualTo("time");
    assertThat(iceberg(createTimestampType(6))).isEqualTo("timestamp");
    assertThat(iceberg(createTimestampWithTimeZoneType(7))).isEqualTo("timestamptz_ns");
  }

  @Test
  void hasNoTypeThatWouldLoseDigits() {
    assertThat(iceberg(createTimeType(7))).isEqualTo("none");
    assertThat(iceberg(RowType.anonymousRow(createTimestampType(10)))).isEqualTo("none");
  }

  @Test
  void namesAnonymousAndRepeatedFields() {
    RowType.Field a = RowType.field("a", INTEGER);
    assertThat(iceberg(RowType.rowType(a, a, RowType.field(INTEGER))))
        .isEqualTo("struct<a:int,$1:int,$2:int>");
  }

  private static String iceberg(Type type) {
    return ArgumentTypes.toIceberg(type).map(Object::toString).orElse("none");
  }
}
