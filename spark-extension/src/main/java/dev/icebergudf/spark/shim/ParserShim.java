package dev.icebergudf.spark.shim;

import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;

/** What differs between releases in how SQL text becomes a tree. */
public final class ParserShim {
  private ParserShim() {}

  /** A tree builder that takes a qualified name for a table function, as Spark's does from 4.2. */
  public static SparkSqlAstBuilder newAstBuilder() {
    return SparkVersion.isBefore42()
        ? QualifyingAstBuilder.create(() -> {})
        : new SparkSqlAstBuilder();
  }

  /**
   * Gives a session's parser such a builder. Joining the chain of parsers would not do: {@code
   * ParserInterface} differs between releases, and Iceberg looks for its own parser along it.
   *
   * @param beforeAnalysis is run for each text that may hold a call, in the releases whose
   *     analyzers may lack a rule of ours
   */
  public static void extend(ParserInterface parser, Runnable beforeAnalysis) {
    if (SparkVersion.isBefore42()) {
      Reflection.replaceAstBuilder(parser, QualifyingAstBuilder.create(beforeAnalysis));
    }
  }
}
