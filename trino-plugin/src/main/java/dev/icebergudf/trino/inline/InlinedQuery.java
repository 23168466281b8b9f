package dev.icebergudf.trino.inline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Lists;
import dev.icebergudf.engine.CallPicker;
import dev.icebergudf.engine.PickedCall;
import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.SignatureMatcher;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.CallLog;
import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.TrinoTypes;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.Pick;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.spi.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the connector holds for one query whose calls are inlined. */
final class InlinedQuery implements CallMode.Offers {
  private final CatalogSnapshot snapshot;
  private final CallLog log;
  private final CallPicker picker;
  private final Map<SchemaFunctionName, List<FunctionMetadata>> signatures =
      new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Object> inlinerState = new AtomicReference<>();
  private final AtomicBoolean ended = new AtomicBoolean();

  InlinedQuery(CatalogSnapshot snapshot, CallLog log) {
    this.snapshot = snapshot;
    this.log = log;
    TrinoTypes types = snapshot.catalog().types();
    this.picker =
        new CallPicker(
            SignatureMatcher.withUuidType(type -> types.toEngine(type).map(TrinoTypes::toSql)),
            snapshot.catalog().availability());
  }

  @Override
  public CatalogSnapshot snapshot() {
    return snapshot;
  }

  @Override
  public List<FunctionMetadata> signatures(SchemaFunctionName name) {
    return signatures.computeIfAbsent(
        name,
        absent ->
            snapshot.find(name).stream()
                .map(overload -> new InlinedOverload(overload, this).toMetadata())
                .toList());
  }

  @Override
  public Optional<List<LanguageFunction>> routines(SchemaFunctionName name) {
    return signatures.containsKey(name) ? Optional.of(List.of()) : Optional.empty();
  }

  @Override
  public void close() {
    ended.set(true);
  }

  /** Throws unless one overload fits best, and can run. */
  Pick pick(SchemaFunctionName name, FunctionType wanted, List<CallArgument> arguments) {
    List<Overload> overloads = Lists.transform(snapshot.find(name), TrinoOverload::overload);
    PickedCall picked = picker.pick(overloads.getFirst().name(), overloads, wanted, arguments);
    Overload overload = picked.overload();
    snapshot.catalog().availability().check(overload);
    log.uses(overload);
    Callee callee = (Callee) signatures(name).get(overloads.indexOf(overload)).getFunctionId();
    return new PickedOverload(callee, picked, snapshot.catalog().types());
  }

  Object inlinerState(Supplier<Object> initial) {
    return requireNonNull(
        inlinerState.updateAndGet(state -> requireNonNullElseGet(state, initial)));
  }

  /** A flag of its own, so that what watches it does not keep the rest. */
  AtomicBoolean ended() {
    return ended;
  }

  private record PickedOverload(Callee callee, PickedCall picked, TrinoTypes types)
      implements Pick {
    @Override
    public boolean isByTypes() {
      return picked.byTypes();
    }

    @Override
    public List<Integer> positions() {
      return picked.argumentIndexes();
    }

    @Override
    public Optional<Map.Entry<Type, Object>> converted(int parameter) {
      return picked
          .constants()
          .get(parameter)
          .map(
              constant ->
                  Map.entry(types.toEngine(constant.type()).orElseThrow(), constant.value()));
    }
  }
}
