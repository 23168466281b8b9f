package dev.icebergudf.cache;

import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionsNotSupportedException;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.catalog.NoSuchFunctionException;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Lookup} came out: a value or a failure.
 *
 * @param outage set on an expired answer that stands in for the one that this outage prevented
 */
record Answer<T>(
    @Nullable T value,
    @Nullable FunctionCatalogException failure,
    @Nullable CatalogUnavailableException outage) {
  static <T> Answer<T> of(T value) {
    return new Answer<>(value, null, null);
  }

  static <T> Answer<T> failed(FunctionCatalogException failure) {
    return new Answer<>(null, failure, null);
  }

  Answer<T> staleBecause(CatalogUnavailableException cause) {
    return new Answer<>(value, failure, cause);
  }

  /** Whether the catalog said that there is no such thing. */
  boolean isMissing() {
    return failure instanceof NoSuchFunctionException
        || failure instanceof NoSuchNamespaceException
        || failure instanceof FunctionsNotSupportedException;
  }

  /** Whether this says what the catalog holds, and so may be cached, or only that asking failed. */
  boolean isDefinite() {
    return failure == null || failure instanceof InvalidFunctionException || isMissing();
  }

  /** The value, or else throws. An expired miss proves nothing, so it throws its outage. */
  T get() {
    if (failure != null) {
      throw outage != null && isMissing() ? outage : failure;
    }
    return Objects.requireNonNull(value);
  }
}
