package dev.icebergudf.trino.inliner.scalar;

import com.google.common.collect.MapMaker;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.ir.CallCoercions;
import io.trino.Session;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.type.Type;
import io.trino.sql.tree.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a query has resolved in its own text, or a view in its. The next call of that name
 * with arguments of the same types needs no search, no check of rights and no pick.
 */
final class KnownCalls {
  /** Each query and each view has a session of its own, and an entry lives as long as that. */
  private static final Map<Session, KnownCalls> BY_SESSION = new MapMaker().weakKeys().makeMap();

  /** What a call has that its overload depends on. */
  record Shape(List<Optional<String>> names, List<Type> types) {}

  /** What such a call was resolved to. */
  record Resolved(
      ResolvedFunction function, CallCoercions coercions, List<ResolvedFunction> callees) {}

  private final Map<List<String>, Map<Shape, Resolved>> calls = new ConcurrentHashMap<>();

  private KnownCalls() {}

  /** Asks for the shape only if the name is known, so other calls are left as they are. */
  static @Nullable Resolved find(Session session, QualifiedName name, Supplier<Shape> shape) {
    KnownCalls known = BY_SESSION.get(session);
    Map<Shape, Resolved> shapes =
        known == null ? null : known.calls.get(CalleeLookup.spelling(name));
    return shapes == null ? null : shapes.get(shape.get());
  }

  static void add(Session session, QualifiedName name, Shape shape, Resolved resolved) {
    BY_SESSION
        .computeIfAbsent(session, key -> new KnownCalls())
        .calls
        .computeIfAbsent(CalleeLookup.spelling(name), key -> new ConcurrentHashMap<>())
        .put(shape, resolved);
  }
}
