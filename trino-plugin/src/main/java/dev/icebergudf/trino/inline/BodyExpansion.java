package dev.icebergudf.trino.inline;

import static dev.icebergudf.trino.catalog.UdfErrorCode.ICEBERG_UDF_INVALID_BODY;
import static dev.icebergudf.trino.catalog.UdfErrorCode.ICEBERG_UDF_MISSING_DIALECT;
import static dev.icebergudf.trino.catalog.UdfErrorCode.ICEBERG_UDF_RECURSION;
import static dev.icebergudf.trino.catalog.UdfErrorCode.ICEBERG_UDF_TOO_LARGE;
import static dev.icebergudf.trino.catalog.UdfErrorCode.translating;
import static io.trino.spi.ErrorType.USER_ERROR;
import static io.trino.spi.StandardErrorCode.MISSING_CATALOG_NAME;
import static io.trino.spi.StandardErrorCode.MISSING_SCHEMA_NAME;
import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;
import static io.trino.spi.StandardErrorCode.USER_CANCELED;

import dev.icebergudf.engine.BodyChecks;
import dev.icebergudf.engine.ExpansionBudget;
import dev.icebergudf.resolve.CallChain;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.trino.catalog.UdfErrorCode;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.sql.BodyParser;
import io.trino.spi.ErrorCode;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.TrinoException;
import io.trino.spi.function.FunctionId;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One body in a chain of calls, with udf-core's guards against recursion and growth. */
final class BodyExpansion implements Expansion {

  private final Overload overload;
  private final boolean hasTableCatalog;
  private final CallChain chain;
  private final AtomicBoolean queryEnded;

  /** The connector holds it until the query ends, and a finished query's analysis must not. */
  private final WeakReference<InlinedOverload> callee;

  private final BodyExpansion outermost;
  private final ExpansionBudget budget;

  /** Takes the body that makes the call, or null if the query itself does. */
  BodyExpansion(InlinedOverload callee, AtomicBoolean queryEnded, @Nullable BodyExpansion caller) {
    Overload entered = callee.overload();
    this.overload = entered;
    this.callee = new WeakReference<>(callee);
    this.hasTableCatalog = callee.tableCatalog().isPresent();
    CallChain callers = caller == null ? CallChain.EMPTY : caller.chain;
    this.chain = translating(() -> callers.enter(entered));
    this.queryEnded = queryEnded;
    this.outermost = caller == null ? this : caller.outermost;
    this.budget = caller == null ? new ExpansionBudget(entered, this::forecast) : caller.budget;
  }

  @Override
  public Expansion enter(FunctionId callee) {
    InlinedOverload entered = (InlinedOverload) callee;
    entered.checkCalledFrom(overload);
    return new BodyExpansion(entered, queryEnded, this);
  }

  /** Trino does not interrupt the analysis of a query that is cancelled. */
  @Override
  public void spendBody() {
    if (queryEnded.get() || Thread.currentThread().isInterrupted()) {
      throw new TrinoException(USER_CANCELED, "Query was canceled");
    }
    translating(budget::spendBody);
  }

  @Override
  public void spendNodes(long count) {
    translating(() -> budget.spendNodes(count));
  }

  @Override
  public void checkFits(long count) {
    translating(() -> budget.checkFits(count));
  }

  @Override
  public void restart() {
    if (outermost == this) {
      budget.refill();
    }
  }

  @Override
  public void checkColumns(List<String> names) {
    translating(() -> BodyChecks.checkColumns(overload, names));
  }

  @Override
  public void checkHidden(List<Integer> parameters) {
    for (int parameter : parameters) {
      if (!BodyParser.check(overload).countsRowsBy(parameter)) {
        throw UdfErrorCode.translate(
            BodyChecks.hiddenParameter(overload, overload.parameters().get(parameter)));
      }
    }
  }

  @Override
  public TrinoException failure(RuntimeException cause) {
    ErrorCode code =
        cause instanceof TrinoException known
            ? known.getErrorCode()
            : ICEBERG_UDF_INVALID_BODY.toErrorCode();
    if (isAnyOf(code, ICEBERG_UDF_RECURSION, ICEBERG_UDF_TOO_LARGE, USER_CANCELED)) {
      // These speak of the whole chain already, and show nothing past a secure function.
      return new TrinoException(() -> code, ((TrinoException) cause).getRawMessage());
    }
    String detail = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    if (!hasTableCatalog && isAnyOf(code, MISSING_CATALOG_NAME, MISSING_SCHEMA_NAME)) {
      detail += "; set iceberg-udf.table-catalog to the catalog that holds the tables";
    }
    boolean bodyIsAtFault =
        code.getType() == USER_ERROR
            && !isAnyOf(code, PERMISSION_DENIED, ICEBERG_UDF_MISSING_DIALECT);
    ResolutionException failure =
        bodyIsAtFault || !overload.isSecure()
            ? overload.invalidBody(detail, cause)
            : overload.unsupported(
                code.getName() + "; the function is secure, so no more is shown");
    return new TrinoException(
        bodyIsAtFault ? ICEBERG_UDF_INVALID_BODY : () -> code,
        failure.getMessage(),
        failure.getCause());
  }

  @Override
  public TrinoException refusal(String why) {
    return UdfErrorCode.translate(overload.unsupported(why));
  }

  @Override
  public TrinoException refusalWithCallers(String why) {
    return outermost.refusal(outermost == this ? why : "in " + chain + ", " + why);
  }

  private long forecast() {
    InlinedOverload call = callee.get();
    return call == null ? 0 : call.forecastBodies();
  }

  private static boolean isAnyOf(ErrorCode code, ErrorCodeSupplier... codes) {
    return Stream.of(codes).map(ErrorCodeSupplier::toErrorCode).anyMatch(code::equals);
  }
}
