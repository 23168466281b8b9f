package dev.icebergudf.trino.catalog;

import static io.trino.spi.ErrorType.EXTERNAL;
import static io.trino.spi.ErrorType.USER_ERROR;
import static io.trino.spi.StandardErrorCode.AMBIGUOUS_FUNCTION_CALL;
import static io.trino.spi.StandardErrorCode.AMBIGUOUS_NAME;
import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;

import dev.icebergudf.catalog.AmbiguousNameException;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.ForbiddenException;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.catalog.NotAuthenticatedException;
import dev.icebergudf.resolve.ResolutionException;
import io.trino.spi.ErrorCode;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.ErrorType;
import io.trino.spi.TrinoException;
import java.util.function.Supplier;

/** The connector's error codes, and which of them or of Trino's each failure gets. */
public enum UdfErrorCode implements ErrorCodeSupplier {
  ICEBERG_UDF_CATALOG_UNAVAILABLE(0, EXTERNAL),
  ICEBERG_UDF_CATALOG_ERROR(1, EXTERNAL),
  ICEBERG_UDF_NOT_AUTHENTICATED(2, EXTERNAL),
  ICEBERG_UDF_INVALID_METADATA(3, EXTERNAL),
  ICEBERG_UDF_MISSING_DIALECT(4, USER_ERROR),
  ICEBERG_UDF_INVALID_BODY(5, USER_ERROR),
  ICEBERG_UDF_RECURSION(6, USER_ERROR),
  ICEBERG_UDF_TOO_LARGE(7, USER_ERROR);

  /** Far from the ranges of the connectors that come with Trino. */
  private static final int BASE = 0x1CE0_0000;

  private final int offset;
  private final ErrorType type;

  UdfErrorCode(int offset, ErrorType type) {
    this.offset = offset;
    this.type = type;
  }

  @Override
  public ErrorCode toErrorCode() {
    return new ErrorCode(BASE + offset, name(), type);
  }

  /** As {@link #translating(Supplier)}, for a step with no result. */
  public static void translating(Runnable step) {
    translating(
        () -> {
          step.run();
          return true;
        });
  }

  /** Runs a step, and gives the failures of udf-core their codes. */
  public static <T> T translating(Supplier<T> step) {
    try {
      return step.get();
    } catch (FunctionCatalogException e) {
      throw new TrinoException(codeOf(e), e.getMessage(), e);
    } catch (ResolutionException e) {
      throw translate(e);
    }
  }

  public static TrinoException translate(ResolutionException failure) {
    ErrorCodeSupplier code =
        switch (failure.reason()) {
          case NO_MATCHING_OVERLOAD -> FUNCTION_NOT_FOUND;
          case AMBIGUOUS_OVERLOAD -> AMBIGUOUS_FUNCTION_CALL;
          case MISSING_DIALECT -> ICEBERG_UDF_MISSING_DIALECT;
          case UNSUPPORTED -> NOT_SUPPORTED;
          case INVALID_BODY -> ICEBERG_UDF_INVALID_BODY;
          case RECURSION -> ICEBERG_UDF_RECURSION;
          case TOO_LARGE -> ICEBERG_UDF_TOO_LARGE;
          case SECURE -> PERMISSION_DENIED;
        };
    return new TrinoException(code, failure.getMessage(), failure);
  }

  private static ErrorCodeSupplier codeOf(FunctionCatalogException failure) {
    return switch (failure) {
      case CatalogUnavailableException e -> ICEBERG_UDF_CATALOG_UNAVAILABLE;
      case NotAuthenticatedException e -> ICEBERG_UDF_NOT_AUTHENTICATED;
      case ForbiddenException e -> PERMISSION_DENIED;
      case InvalidFunctionException e -> ICEBERG_UDF_INVALID_METADATA;
      case AmbiguousNameException e -> AMBIGUOUS_NAME;
      default -> ICEBERG_UDF_CATALOG_ERROR;
    };
  }
}
