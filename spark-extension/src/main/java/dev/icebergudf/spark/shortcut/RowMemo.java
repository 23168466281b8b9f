package dev.icebergudf.spark.shortcut;

import dev.icebergudf.engine.run.Memo;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection$;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Memo} of Spark's values, which it holds as the bytes of rows. So it keeps no reference
 * to a batch's memory, and hands out nothing that a reader could change. It is public for generated
 * code.
 */
public final class RowMemo {
  /** What a task needs to make one. */
  public record Spec(List<DataType> keys, DataType result, long maxBytes) implements Serializable {
    public RowMemo create() {
      return new RowMemo(this);
    }
  }

  private final Memo<UnsafeRow> memo;
  private final InternalRow key;
  private final InternalRow result = new GenericInternalRow(1);
  private final UnsafeProjection keyWriter;
  private final UnsafeProjection resultWriter;

  private RowMemo(Spec spec) {
    memo = new Memo<>(spec.maxBytes());
    key = new GenericInternalRow(spec.keys().size());
    keyWriter = writerOf(spec.keys());
    resultWriter = writerOf(List.of(spec.result()));
  }

  static boolean canHold(DataType type) {
    return GenerateUnsafeProjection.canSupport(type);
  }

  private static UnsafeProjection writerOf(List<DataType> types) {
    return UnsafeProjection$.MODULE$.create(
        types.stream().map(DataType::asNullable).toArray(DataType[]::new));
  }

  public boolean isOn() {
    return memo.isOn();
  }

  public void setKey(int position, boolean isNull, @Nullable Object value) {
    key.update(position, isNull ? null : value);
  }

  /** A row with the one result for the key that is set, or null. */
  public @Nullable InternalRow find() {
    // A projection writes each row at the start of an array of its own.
    UnsafeRow bytes = keyWriter.apply(key);
    return memo.find((byte[]) bytes.getBaseObject(), bytes.getSizeInBytes());
  }

  public void keep(boolean isNull, @Nullable Object value) {
    result.update(0, isNull ? null : value);
    UnsafeRow bytes = resultWriter.apply(result).copy();
    memo.keep(bytes, bytes.getSizeInBytes());
  }
}
