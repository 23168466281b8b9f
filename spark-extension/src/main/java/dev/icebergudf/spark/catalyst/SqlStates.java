package dev.icebergudf.spark.catalyst;

import dev.icebergudf.catalog.AmbiguousNameException;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.ForbiddenException;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.catalog.NotAuthenticatedException;
import dev.icebergudf.resolve.ResolutionException;
import java.util.Optional;
import org.apache.spark.SparkThrowable;
import org.jspecify.annotations.Nullable;

/** The SQLSTATE of each kind of refusal. */
public final class SqlStates {
  public static final String NOT_SUPPORTED = "0A000";
  public static final String INVALID_VALUE = "22023";
  public static final String DENIED = "42501";
  public static final String TOO_COMPLEX = "54001";

  private static final String NOT_AUTHENTICATED = "28000";
  private static final String AMBIGUOUS = "42725";
  private static final String NO_SUCH_OVERLOAD = "42883";
  private static final String INVALID_DEFINITION = "42P13";
  private static final String RECURSIVE = "42P19";
  private static final String OTHER_CATALOG_FAILURE = "58000";

  /** Not of class 08, which would make a pool of JDBC connections drop the one to Spark. */
  private static final String CATALOG_UNAVAILABLE = "58030";

  private SqlStates() {}

  static String of(RuntimeException failure) {
    if (failure instanceof ResolutionException refusal) {
      return switch (refusal.reason()) {
        case NO_MATCHING_OVERLOAD -> NO_SUCH_OVERLOAD;
        case AMBIGUOUS_OVERLOAD -> AMBIGUOUS;
        case MISSING_DIALECT, UNSUPPORTED -> NOT_SUPPORTED;
        case INVALID_BODY -> carriedBy(refusal.getCause()).orElse(INVALID_DEFINITION);
        case RECURSION -> RECURSIVE;
        case TOO_LARGE -> TOO_COMPLEX;
        case SECURE -> DENIED;
      };
    }
    return ofCatalog(failure);
  }

  /** The SQLSTATE that one of Spark's errors has, or one of ours. */
  public static Optional<String> carriedBy(@Nullable Throwable failure) {
    return failure instanceof SparkThrowable known
        ? Optional.ofNullable(known.getSqlState())
        : Optional.empty();
  }

  private static String ofCatalog(RuntimeException failure) {
    if (failure instanceof CatalogUnavailableException) {
      return CATALOG_UNAVAILABLE;
    }
    if (failure instanceof NotAuthenticatedException) {
      return NOT_AUTHENTICATED;
    }
    if (failure instanceof ForbiddenException) {
      return DENIED;
    }
    if (failure instanceof AmbiguousNameException) {
      return AMBIGUOUS;
    }
    return failure instanceof InvalidFunctionException ? INVALID_DEFINITION : OTHER_CATALOG_FAILURE;
  }
}
