package dev.icebergudf.trino.inline;

import static dev.icebergudf.trino.catalog.UdfErrorCode.ICEBERG_UDF_INVALID_BODY;
import static dev.icebergudf.trino.catalog.UdfErrorCode.ICEBERG_UDF_MISSING_DIALECT;
import static dev.icebergudf.trino.catalog.UdfErrorCode.ICEBERG_UDF_RECURSION;
import static io.trino.spi.ErrorType.USER_ERROR;
import static io.trino.spi.StandardErrorCode.MISSING_CATALOG_NAME;
import static io.trino.spi.StandardErrorCode.MISSING_SCHEMA_NAME;
import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Argument;
import dev.icebergudf.resolve.BoundCall;
import dev.icebergudf.resolve.CallChain;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.OverloadPicker;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.trino.catalog.ArgumentTypes;
import dev.icebergudf.trino.catalog.OverloadId;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.UdfErrorCode;
import dev.icebergudf.trino.inliner.contract.Callee;
import io.trino.spi.ErrorCode;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An overload as the inliner sees it. */
final class InlinedOverload extends OverloadId implements Callee {
  private final InlinedQuery query;
  private final Overload overload;

  InlinedOverload(TrinoOverload target, InlinedQuery query) {
    super(target);
    this.query = query;
    this.overload = target.overload();
  }

  @Override
  public FunctionId id() {
    return this;
  }

  @Override
  public String name() {
    return target().name().functionName();
  }

  @Override
  public CatalogSchemaName schema() {
    return new CatalogSchemaName(overload.catalog(), target().name().schemaName());
  }

  @Override
  public Optional<String> tableCatalog() {
    return query.snapshot().catalog().config().tableCatalog();
  }

  @Override
  public String signature() {
    return overload.signature();
  }

  @Override
  public List<String> parameterNames() {
    return target().parameterNames();
  }

  @Override
  public List<Type> parameterTypes() {
    return target().parameterTypes();
  }

  @Override
  public Type returnType() {
    return target().returnType();
  }

  @Override
  public boolean isSecure() {
    return overload.isSecure();
  }

  @Override
  public boolean returnsNullOnNullInput() {
    return overload.returnsNullOnNullInput();
  }

  @Override
  public String sql() {
    return target().sql();
  }

  @Override
  public String hiddenFailureMessage() {
    return target().hiddenFailureMessage();
  }

  @Override
  public Map<Object, Object> queryState() {
    return query.inlinerState();
  }

  @Override
  public Map.Entry<FunctionMetadata, List<Integer>> pickTableFunction(
      List<Optional<String>> names, List<Type> types) {
    List<Argument> arguments = new ArrayList<>();
    for (Type type : types) {
      Optional<String> name = names.get(arguments.size());
      arguments.add(new Argument(name, ArgumentTypes.toIceberg(type), type.getDisplayName()));
    }
    List<TrinoOverload> siblings = query.snapshot().find(target().name());
    List<Overload> overloads = siblings.stream().map(TrinoOverload::overload).toList();
    BoundCall call =
        UdfErrorCode.translating(
            () ->
                OverloadPicker.WITH_UUID_TYPE.pick(
                    overload.name(), overloads, FunctionType.UDTF, arguments));
    TrinoOverload picked = siblings.get(overloads.indexOf(call.overload()));
    return Map.entry(query.offer(picked), call.argumentIndexes());
  }

  @Override
  public Object enter(@Nullable Object callers) {
    CallChain chain = callers instanceof CallChain known ? known : CallChain.EMPTY;
    return UdfErrorCode.translating(() -> chain.enter(overload));
  }

  @Override
  public TrinoException failure(RuntimeException cause) {
    ErrorCode code =
        cause instanceof TrinoException known
            ? known.getErrorCode()
            : ICEBERG_UDF_INVALID_BODY.toErrorCode();
    if (isAnyOf(code, ICEBERG_UDF_RECURSION)) {
      // The message names the whole chain already, and ends it at a secure function.
      return new TrinoException(() -> code, ((TrinoException) cause).getRawMessage());
    }
    String detail = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    if (tableCatalog().isEmpty() && isAnyOf(code, MISSING_CATALOG_NAME, MISSING_SCHEMA_NAME)) {
      detail += "; set iceberg-udf.table-catalog to the catalog that holds the tables";
    }
    boolean bodyIsAtFault =
        code.getType() == USER_ERROR
            && !isAnyOf(code, PERMISSION_DENIED, ICEBERG_UDF_MISSING_DIALECT);
    ResolutionException failure =
        bodyIsAtFault || !isSecure()
            ? overload.invalidBody(detail, cause)
            : overload.unsupported(
                code.getName() + "; the function is secure, so no more is shown");
    return new TrinoException(
        bodyIsAtFault ? ICEBERG_UDF_INVALID_BODY : () -> code,
        failure.getMessage(),
        failure.getCause());
  }

  private static boolean isAnyOf(ErrorCode code, ErrorCodeSupplier... codes) {
    return Stream.of(codes).map(ErrorCodeSupplier::toErrorCode).anyMatch(code::equals);
  }
}
