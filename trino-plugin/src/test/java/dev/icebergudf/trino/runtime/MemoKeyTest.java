package dev.icebergudf.trino.runtime;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.TimeZoneKey;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeUtils;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoKeyTest {
  private static final Type TEXTS = new ArrayType(VARCHAR);

  @Test
  void equalArgumentsHaveOneKey() {
    assertThat(key(TEXTS, texts("a", null), texts()))
        .isEqualTo(key(TEXTS, texts("a", null), texts()));
    assertThat(key(VARCHAR, utf8Slice("xab").slice(1, 2))).isEqualTo(key(VARCHAR, utf8Slice("ab")));
  }

  @Test
  void valuesThatAFunctionCanTellApartHaveTheirOwnKeys() {
    assertThat(
            List.of(
                key(DOUBLE, 0.0),
                key(DOUBLE, -0.0),
                key(DOUBLE, (Object) null),
                key(TIMESTAMP_TZ_MICROS, epochIn("UTC")),
                key(TIMESTAMP_TZ_MICROS, epochIn("Asia/Tokyo"))))
        .doesNotHaveDuplicates();
  }

  @Test
  void noValueRunsIntoTheNext() {
    assertThat(
            List.of(
                key(VARCHAR, utf8Slice("ab"), utf8Slice("")),
                key(VARCHAR, utf8Slice("a"), utf8Slice("b")),
                key(VARCHAR, utf8Slice("ab"), null),
                key(VARCHAR, null, utf8Slice("ab"))))
        .doesNotHaveDuplicates();
    assertThat(
            List.of(
                key(TEXTS, texts("a", "b"), texts()),
                key(TEXTS, texts("a"), texts("b")),
                key(TEXTS, texts("a", "b"), null),
                key(TEXTS, texts("a", "b", null), texts())))
        .doesNotHaveDuplicates();
  }

  @Test
  void aLongValueHasNoKey() {
    assertThat(new MemoKey().set(List.of(VARCHAR), new Object[] {utf8Slice("x".repeat(20_000))}))
        .isFalse();
  }

  private static String key(Type type, Object... arguments) {
    MemoKey key = new MemoKey();
    assertThat(key.set(Collections.nCopies(arguments.length, type), arguments)).isTrue();
    return HexFormat.of().formatHex(key.buffer(), 0, key.length());
  }

  private static Block texts(String... values) {
    BlockBuilder builder = VARCHAR.createBlockBuilder(null, values.length);
    for (String value : values) {
      TypeUtils.writeNativeValue(VARCHAR, builder, value == null ? null : utf8Slice(value));
    }
    return builder.build();
  }

  private static LongTimestampWithTimeZone epochIn(String zone) {
    return LongTimestampWithTimeZone.fromEpochMillisAndFraction(
        0, 0, TimeZoneKey.getTimeZoneKey(zone));
  }
}
