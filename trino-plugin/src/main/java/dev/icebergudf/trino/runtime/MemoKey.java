package dev.icebergudf.trino.runtime;

import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlMap;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.LongTimeWithTimeZone;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.MapType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeUtils;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a call's arguments. They differ for values that SQL takes as equal and a function
 * can tell apart: 0.0 and -0.0, one instant in two zones, and one map in two orders.
 */
final class MemoKey {
  /** Longer arguments are not looked up, since a memo could hold only a few of them. */
  private static final int MAX_BYTES = 16 << 10;

  private final DynamicSliceOutput out = new DynamicSliceOutput(128);

  /** Says whether the arguments have a key: one may be too long, or of a class unknown here. */
  boolean set(List<Type> types, @Nullable Object[] arguments) {
    out.reset();
    for (int i = 0; i < arguments.length; i++) {
      if (!write(types.get(i), arguments[i])) {
        return false;
      }
    }
    return true;
  }

  /** The key is the first {@link #length} bytes of this. */
  byte[] buffer() {
    return out.getUnderlyingSlice().byteArray();
  }

  int length() {
    return out.size();
  }

  private boolean write(Type type, @Nullable Object value) {
    out.writeBoolean(value == null);
    if (value == null) {
      return out.size() <= MAX_BYTES;
    }
    switch (value) {
      case Slice bytes -> {
        if (bytes.length() > MAX_BYTES) {
          return false;
        }
        out.appendInt(bytes.length()).appendBytes(bytes);
      }
      case Long number -> out.writeLong(number);
      case Double number -> out.writeLong(Double.doubleToRawLongBits(number));
      case Boolean truth -> out.writeBoolean(truth);
      case Int128 number -> out.appendLong(number.getHigh()).appendLong(number.getLow());
      case LongTimestamp time ->
          out.appendLong(time.getEpochMicros()).appendInt(time.getPicosOfMicro());
      case LongTimestampWithTimeZone time ->
          out.appendLong(time.getEpochMillis())
              .appendInt(time.getPicosOfMilli())
              .appendShort(time.getTimeZoneKey());
      case LongTimeWithTimeZone time ->
          out.appendLong(time.getPicoseconds()).appendInt(time.getOffsetMinutes());
      default -> {
        return writeNested(type, value);
      }
    }
    return out.size() <= MAX_BYTES;
  }

  private boolean writeNested(Type type, Object value) {
    if (type instanceof ArrayType array && value instanceof Block elements) {
      return writeAll(array.getElementType(), elements, 0, elements.getPositionCount());
    }
    if (type instanceof MapType map && value instanceof SqlMap entries) {
      int offset = entries.getRawOffset();
      return writeAll(map.getKeyType(), entries.getRawKeyBlock(), offset, entries.getSize())
          && writeAll(map.getValueType(), entries.getRawValueBlock(), offset, entries.getSize());
    }
    if (value instanceof SqlRow row) {
      List<Type> fields = type.getTypeParameters();
      return IntStream.range(0, fields.size())
          .allMatch(i -> writeAll(fields.get(i), row.getRawFieldBlock(i), row.getRawIndex(), 1));
    }
    return false;
  }

  private boolean writeAll(Type type, Block values, int offset, int count) {
    out.writeInt(count);
    for (int i = offset; i < offset + count; i++) {
      if (!write(type, TypeUtils.readNativeValue(type, values, i))) {
        return false;
      }
    }
    return true;
  }
}
