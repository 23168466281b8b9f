package dev.icebergudf.trino.runtime;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.icebergudf.engine.run.Memo;
import io.trino.spi.connector.ConnectorSession;
import java.lang.ref.Cleaner;
import java.util.IdentityHashMap;

/**
 * The memos of one operator, in one driver. Trino makes a function's instance anew for each page of
 * a projection, so that cannot own a memo. But it makes a {@link ConnectorSession} for each filter
 * and projection of each driver, and for each prober of a join, and one thread at a time uses it.
 * So the memos go by that object's identity, and no other task or query can reach them.
 */
final class OperatorMemos {
  /** The memos of one operator share this. */
  static final long MAX_BYTES = 4 * Memo.MAX_BYTES;

  /** The values are soft because Trino's memory pools do not count them. */
  private static final Cache<ConnectorSession, OperatorMemos> BY_SESSION =
      CacheBuilder.newBuilder().weakKeys().softValues().build();

  /** Without it, the cache would drop the memos of a finished operator only when next used. */
  private static final Cleaner CLEANER = Cleaner.create();

  private final IdentityHashMap<Object, Slot> slots = new IdentityHashMap<>();
  private long share = Memo.MAX_BYTES;

  /** One function's memo, with the buffer for its keys. */
  static final class Slot {
    final MemoKey key = new MemoKey();
    Memo<Object> memo;

    private Slot(long maxBytes) {
      memo = new Memo<>(maxBytes);
    }
  }

  private OperatorMemos() {}

  static OperatorMemos of(ConnectorSession session) {
    OperatorMemos memos = BY_SESSION.getIfPresent(session);
    if (memos == null) {
      memos = new OperatorMemos();
      BY_SESSION.put(session, memos);
      CLEANER.register(session, BY_SESSION::cleanUp);
    }
    return memos;
  }

  /** When there come to be too many memos, all start afresh with half the room. */
  synchronized Slot slotOf(Object function) {
    Slot slot = slots.get(function);
    if (slot == null) {
      if ((slots.size() + 1) * share > MAX_BYTES) {
        share /= 2;
        slots.values().forEach(each -> each.memo = new Memo<>(share));
      }
      slot = new Slot(share);
      slots.put(function, slot);
    }
    return slot;
  }
}
