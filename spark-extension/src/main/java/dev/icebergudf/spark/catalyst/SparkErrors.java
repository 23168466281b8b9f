package dev.icebergudf.spark.catalyst;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.resolve.ResolutionException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.QueryContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Turns failures into the {@link AnalysisException} that Spark's users and clients expect. */
public final class SparkErrors {
  private SparkErrors() {}

  /** Runs an action, and reports what it refuses at a place in the query. */
  public static <T> T at(Origin origin, Supplier<T> action) {
    try {
      return action.get();
    } catch (ResolutionException | FunctionCatalogException e) {
      throw analysisError(String.valueOf(e.getMessage()), origin, e);
    }
  }

  public static RuntimeException analysisError(
      String message, Origin origin, @Nullable Throwable cause) {
    // Spark's list of error conditions is closed, and this is its one constructor that needs none.
    return raise(
        new AnalysisException(
            message,
            origin.line(),
            origin.startPosition(),
            Option.apply(cause),
            Option.empty(),
            scala.collection.immutable.Map$.MODULE$.empty(),
            new QueryContext[0]));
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
    if (failure instanceof StackOverflowError) {
      return "it is nested too deeply";
    }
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
