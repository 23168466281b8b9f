package dev.icebergudf.spark.shim;

import java.time.LocalDateTime;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;
import scala.Option;

/** How SQL text becomes a tree, where that needs more than a release's own parser does. */
public final class ParserShim {
  /** The owner of a tree builder. */
  public interface Listener {
    /** Whether the text is a function's body, where a name may stand for a constant. */
    default boolean isReadingBody() {
      return false;
    }

    /** A literal, such as {@code DATE 'today'}, got its value from the clock. */
    default void onReadingClock() {}

    /** Takes each subscript and each call as it is built, and gives what is to stand for it. */
    default Expression onBuilding(Expression node) {
      return node;
    }

    /** The text may hold a call. Only releases whose analyzers may lack a rule of ours say so. */
    default void beforeAnalysis() {}
  }

  private ParserShim() {}

  /** A tree builder that takes a qualified name for a table function, as Spark's does from 4.2. */
  public static SparkSqlAstBuilder newAstBuilder(Listener listener) {
    return SparkVersion.isBefore42()
        ? QualifyingAstBuilder.create(listener)
        : new ExtendedAstBuilder(listener);
  }

  /**
   * Gives a session's parser such a builder. Joining the chain of parsers would not do: {@code
   * ParserInterface} differs between releases, and Iceberg looks for its own parser along it.
   */
  public static void extend(ParserInterface parser, Listener listener) {
    Reflection.replaceAstBuilder(parser, newAstBuilder(listener));
  }

  /** What a literal says, if it was written as {@code TIMESTAMP '...'} with a date and no zone. */
  public static Optional<LocalDateTime> timestampWithNoZone(Expression literal) {
    Option<LocalDateTime> written = literal.getTagValue(ExtendedAstBuilder.WITH_NO_ZONE);
    return written.isDefined() ? Optional.of(written.get()) : Optional.empty();
  }
}
