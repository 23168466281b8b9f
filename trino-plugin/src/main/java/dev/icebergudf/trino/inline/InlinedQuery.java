package dev.icebergudf.trino.inline;

import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.Candidates;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What the connector holds for one query whose calls are inlined. */
final class InlinedQuery implements CallMode.Offers {
  private final CatalogSnapshot snapshot;
  private final Map<SchemaFunctionName, List<FunctionMetadata>> signatures =
      new ConcurrentHashMap<>();
  private final Map<Object, Object> inlinerState = new ConcurrentHashMap<>();

  InlinedQuery(CatalogSnapshot snapshot) {
    this.snapshot = snapshot;
  }

  @Override
  public CatalogSnapshot snapshot() {
    return snapshot;
  }

  @Override
  public List<FunctionMetadata> signatures(SchemaFunctionName name) {
    return signatures.computeIfAbsent(
        name, absent -> Candidates.among(snapshot.find(name)).stream().map(this::offer).toList());
  }

  @Override
  public Optional<List<LanguageFunction>> routines(SchemaFunctionName name) {
    return signatures.containsKey(name) ? Optional.of(List.of()) : Optional.empty();
  }

  FunctionMetadata offer(TrinoOverload overload) {
    return new InlinedOverload(overload, this).toMetadata();
  }

  Map<Object, Object> inlinerState() {
    return inlinerState;
  }
}
