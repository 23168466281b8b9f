package dev.icebergudf.spark.catalyst;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.resolve.ResolutionException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.catalyst.util.QuotingUtils;

/** Turns failures into the {@link AnalysisException} that Spark's users and clients expect. */
public final class SparkErrors {
  private SparkErrors() {}

  /** Runs an action, and reports what it refuses at a place in the query. */
  public static <T> T at(Origin origin, Supplier<T> action) {
    try {
      return action.get();
    } catch (ResolutionException | FunctionCatalogException e) {
      throw refusal(e, origin);
    }
  }

  public static RuntimeException refusal(RuntimeException failure, Origin origin) {
    return raise(
        new CallException(
            String.valueOf(failure.getMessage()), SqlStates.of(failure), origin, failure));
  }

  public static RuntimeException refusal(String message, String sqlState, Origin origin) {
    return raise(new CallException(message, sqlState, origin, null));
  }

  /** Spark's own error for a function that does not exist. */
  public static RuntimeException noSuchFunction(
      List<String> name, String catalog, Origin origin, Optional<String> why) {
    String path = "[" + quote(List.of(catalog)) + "]" + why.map(text -> ". " + text).orElse("");

    return raise(
        new AnalysisException(
            "UNRESOLVED_ROUTINE",
            new scala.collection.immutable.Map.Map2<>(
                "routineName", quote(name), "searchPath", path),
            origin));
  }

  private static String quote(List<String> name) {
    return name.stream().map(QuotingUtils::quoteIdentifier).collect(joining("."));
  }

  /** What went wrong, without the plan that Spark appends to some errors. */
  public static String describe(Throwable failure) {
    return failure instanceof AnalysisException analysis
        ? analysis.getSimpleMessage()
        : Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** Throws a checked exception, as Scala code may without declaring it. Never returns. */
  @SuppressWarnings("unchecked")
  public static <E extends Throwable> RuntimeException raise(Throwable failure) throws E {
    throw (E) failure;
  }
}
