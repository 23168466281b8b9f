package dev.icebergudf.trino;

import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What one query is offered for each name that it resolves. With the inliner, an overload is only a
 * signature to Trino. Without it, a scalar that can run is a routine, and any other overload is a
 * signature that fails once it is picked.
 */
final class QueryResolver {
  private record Offer(List<FunctionMetadata> signatures, List<LanguageFunction> routines) {}

  private static final AtomicLong SERIALS = new AtomicLong();

  private final CatalogView view;
  private final Map<SchemaFunctionName, Offer> offers = new ConcurrentHashMap<>();
  private final Map<Object, Object> inlinerState = new ConcurrentHashMap<>();

  QueryResolver(CatalogView view) {
    this.view = view;
  }

  CatalogView view() {
    return view;
  }

  Map<Object, Object> inlinerState() {
    return inlinerState;
  }

  List<FunctionMetadata> signatures(SchemaFunctionName name) {
    return offers.computeIfAbsent(name, this::resolve).signatures();
  }

  List<LanguageFunction> routines(SchemaFunctionName name) {
    return offers.computeIfAbsent(name, this::resolve).routines();
  }

  boolean isResolving(SchemaFunctionName name) {
    return offers.containsKey(name);
  }

  FunctionMetadata offer(TrinoOverload overload) {
    long serial = SERIALS.incrementAndGet();
    return overload.toMetadata(
        isInlining()
            ? new InlinedOverload(serial, overload, this)
            : new OverloadId(serial, overload));
  }

  private Offer resolve(SchemaFunctionName name) {
    List<TrinoOverload> candidates = Candidates.among(view.find(name));
    List<TrinoOverload> routines =
        isInlining()
            ? List.of()
            : candidates.stream().filter(each -> each.unavailability().isEmpty()).toList();
    return new Offer(
        candidates.stream().filter(each -> !routines.contains(each)).map(this::offer).toList(),
        routines.stream().map(each -> new Routine(view, each).toLanguageFunction()).toList());
  }

  private boolean isInlining() {
    return view.catalog().config().inline();
  }
}
