package dev.icebergudf.trino.inline;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.IntegerType.INTEGER;

import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.run.Shortcut;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.UdfErrorCode;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.DeclaredType;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.contract.Pick;
import dev.icebergudf.trino.sql.BodyParser;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionKind;
import io.trino.spi.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An overload as the inliner sees it. */
final class InlinedOverload extends TrinoOverload implements Callee {
  private final InlinedQuery query;

  InlinedOverload(TrinoOverload target, InlinedQuery query) {
    super(target);
    this.query = query;
  }

  @Override
  public FunctionId id() {
    return this;
  }

  @Override
  public CatalogSchemaName schema() {
    return new CatalogSchemaName(overload().catalog(), schemaName());
  }

  @Override
  public Optional<String> tableCatalog() {
    return query.snapshot().catalog().config().tableCatalog();
  }

  @Override
  public DeclaredType declaredParameter(int position) {
    return new TrinoCastTarget(
        parameterTypes().get(position), CastTarget.parameter(overload(), position));
  }

  @Override
  public int resultCount() {
    return overload().isTableFunction() ? returnType().getTypeParameters().size() : 1;
  }

  @Override
  public DeclaredType declaredResult(int position) {
    return overload().isTableFunction()
        ? new TrinoCastTarget(
            returnType().getTypeParameters().get(position), CastTarget.column(overload(), position))
        : new TrinoCastTarget(returnType(), CastTarget.result(overload()));
  }

  @Override
  public boolean isSecure() {
    return overload().isSecure();
  }

  @Override
  public Optional<String> deprecation() {
    FunctionLabels labels = overload().labels();
    return labels.deprecated()
        ? Optional.of(overload().name() + labels.advice().map(": "::concat).orElse(""))
        : Optional.empty();
  }

  @Override
  public boolean returnsNullOnNullInput() {
    return overload().returnsNullOnNullInput();
  }

  @Override
  public boolean holdsQuery() {
    return BodyParser.check(overload()).holdsQuery();
  }

  @Override
  public boolean isBareSelect() {
    return BodyParser.check(overload()).isBareSelect();
  }

  @Override
  public String sql(List<@Nullable Object> constants) {
    List<Type> types = parameterTypes();
    // Trino holds dates and short decimals in longs too.
    return BodyParser.check(overload())
        .sql(
            i ->
                types.get(i).equals(BIGINT) || types.get(i).equals(INTEGER)
                    ? constants.get(i)
                    : null);
  }

  @Override
  public void checkSpelling(String schema, String name) {
    query.snapshot().checkSpelling(name(), schema, name);
  }

  /** A body's bare names are looked up in its own namespace, which Trino has in lower case. */
  void checkCalledFrom(Overload caller) {
    String home = query.snapshot().catalog().spellingOf(caller.identifier().namespace());
    if (caller.catalog().equals(overload().catalog()) && home.equalsIgnoreCase(schemaName())) {
      checkSpelling(home, overload().identifier().name());
    }
  }

  @Override
  public void checkInlinable() {
    UdfErrorCode.translating(overload()::checkInlinable);
  }

  @Override
  public Pick pick(
      FunctionKind kind,
      List<Optional<String>> names,
      List<Type> types,
      List<Optional<Object>> literals) {
    CallArguments reader = new CallArguments(query.snapshot().catalog().types());
    List<CallArgument> arguments =
        IntStream.range(0, types.size())
            .mapToObj(i -> reader.of(names.get(i), types.get(i), literals.get(i)))
            .toList();
    FunctionType wanted = kind == FunctionKind.TABLE ? FunctionType.UDTF : FunctionType.UDF;
    return UdfErrorCode.translating(() -> query.pick(name(), wanted, arguments));
  }

  @Override
  public boolean forcesOutline() {
    return Shortcut.OUTLINE.isForced();
  }

  @Override
  public boolean forcesMemo() {
    return Shortcut.MEMOIZE.isForced();
  }

  @Override
  public Expansion expand() {
    return new BodyExpansion(this, query.ended(), null);
  }

  @Override
  public Object queryState(Supplier<Object> initial) {
    return query.inlinerState(initial);
  }

  long forecastBodies() {
    return new TrinoForecast(query.snapshot()).bodies(overload());
  }
}
