package dev.icebergudf.engine.run;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The results of one call site, by the bytes of their arguments. Bytes keep apart the values that
 * are equal and not the same, such as 0.0 and -0.0. It is for one thread of one task.
 *
 * <p>It starts afresh when it is full, so that it follows input whose values drift. Where too few
 * arguments repeat it rests, for twice as many rows each time, and then tries again.
 *
 * <pre>
 * if (memo.isOn()) {
 *   result = memo.find(key, length);
 *   if (result == null) memo.keep(result = compute(), size);
 * }
 * </pre>
 */
public final class Memo<V> {
  /** The most that one memo should be given. */
  public static final long MAX_BYTES = 4 << 20;

  /** How many misses in a row it takes to give up. */
  private static final int MAX_CREDIT = 8192;

  /** A hit pays for so many misses, so it stays on while a quarter of the lookups hit. */
  private static final int CREDIT_OF_HIT = 3;

  static final int FIRST_REST = 1 << 18;
  private static final int LONGEST_REST = 1 << 24;

  /** What the map, a key and a result take beside their contents. */
  private static final int ENTRY_OVERHEAD = 160;

  private final long maxBytes;
  private final Key sought = new Key();
  private Map<Key, V> results = new HashMap<>();
  private long bytes;
  private int credit = MAX_CREDIT;
  private int rest;
  private int nextRest = FIRST_REST;

  public Memo(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Whether to look this row up. It must be asked once for each row. */
  public boolean isOn() {
    if (rest == 0) {
      return true;
    }
    rest--;
    return false;
  }

  /** Takes the first bytes of a buffer, which must not change before any {@link #keep}. */
  public @Nullable V find(byte[] arguments, int length) {
    sought.set(arguments, length);
    V result = results.get(sought);
    if (result != null) {
      credit = Math.min(MAX_CREDIT, credit + CREDIT_OF_HIT);
    } else if (--credit == 0) {
      clear();
      credit = MAX_CREDIT;
      rest = nextRest;
      nextRest = Math.min(LONGEST_REST, 2 * nextRest);
    }
    return result;
  }

  /** Keeps the result for the arguments that were last sought. Nobody may change it afterwards. */
  public void keep(V result, long resultBytes) {
    long size = sought.length + resultBytes + ENTRY_OVERHEAD;
    if (rest > 0 || size > maxBytes) {
      return;
    }
    if (bytes + size > maxBytes) {
      clear();
    }
    results.put(sought.copy(), result);
    bytes += size;
  }

  /** An estimate of the heap that it holds. */
  public long bytes() {
    return bytes;
  }

  private void clear() {
    results = new HashMap<>();
    bytes = 0;
  }

  /** Only the one that is sought ever changes, so that a hit allocates nothing. */
  private static final class Key {
    private byte[] buffer = {};
    private int length;
    private int hash;

    void set(byte[] arguments, int used) {
      buffer = arguments;
      length = used;
      hash = Hashing.farmHashFingerprint64().hashBytes(arguments, 0, used).asInt();
    }

    Key copy() {
      Key copy = new Key();
      copy.buffer = Arrays.copyOf(buffer, length);
      copy.length = length;
      copy.hash = hash;
      return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && Arrays.equals(buffer, 0, length, key.buffer, 0, key.length);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
