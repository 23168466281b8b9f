package dev.icebergudf.spark.command;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.spark.catalog.FunctionLookup;
import dev.icebergudf.spark.catalog.NameQualifier;
import dev.icebergudf.spark.catalog.QualifiedName;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.LineShim;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.UnresolvedNamespace;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ShowFunctions;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.catalyst.util.StringUtils;
import org.apache.spark.sql.execution.CommandExecutionMode;
import scala.collection.immutable.Seq;

/** The rows of SHOW FUNCTIONS: a namespace's catalog functions, beside those that Spark lists. */
record FunctionListing(SparkSession session, NameQualifier names) {
  /** Marks a SHOW FUNCTIONS that is run for Spark's part of the answer. */
  private static final TreeNodeTag<Boolean> FOR_SPARK = new TreeNodeTag<>("iceberg-udf for Spark");

  /** Empty if there is nothing to add, and so the statement is Spark's to answer. */
  Optional<SortedSet<String>> rows(ShowFunctions show, FunctionLookup lookup) {
    if (!show.userScope() || show.getTagValue(FOR_SPARK).isDefined()) {
      return Optional.empty();
    }
    List<String> place;
    if (LineShim.isCurrentNamespace(show.namespace())) {
      place = names.namespace();
    } else if (show.namespace() instanceof UnresolvedNamespace namespace) {
      place = names.expandNamespace(Scala.list(namespace.multipartIdentifier()));
    } else {
      return Optional.empty();
    }
    String catalog = place.get(0);
    if (place.size() == 1 || !names.hasFunctions(catalog) || !lookup.isWorthAsking(catalog)) {
      return Optional.empty();
    }
    List<FunctionIdentifier> functions = lookup.list(catalog, place.subList(1, place.size()));
    if (functions.isEmpty()) {
      return Optional.empty();
    }
    SortedSet<String> rows = new TreeSet<>(sparkFunctions(show));
    for (FunctionIdentifier function : functions) {
      String name =
          new QualifiedName(catalog, function)
              .parts().stream().map(QuotingUtils::quoteIfNeeded).collect(joining("."));
      Seq<String> spellings = Scala.seq(List.of(function.name(), name));
      if (show.pattern()
          .forall(pattern -> StringUtils.filterPattern(spellings, pattern).nonEmpty())) {
        rows.add(name);
      }
    }
    return Optional.of(rows);
  }

  private List<String> sparkFunctions(ShowFunctions show) {
    LogicalPlan copy = show.clone();
    copy.setTagValue(FOR_SPARK, true);
    try {
      InternalRow[] rows =
          session
              .sessionState()
              .executePlan(copy, CommandExecutionMode.ALL())
              .executedPlan()
              .executeCollect();
      return Stream.of(rows).map(row -> row.getString(0)).toList();
    } catch (Exception e) {
      if (e instanceof AnalysisException) {
        return List.of(); // The table catalog lacks this namespace, or has no functions at all.
      }
      throw e;
    }
  }
}
