package dev.icebergudf.spark;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.CurrentNamespace$;
import org.apache.spark.sql.catalyst.analysis.ResolvedPersistentFunc;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunctionName;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedNamespace;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.DescribeFunction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RefreshFunction;
import org.apache.spark.sql.catalyst.plans.logical.ShowFunctions;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.catalyst.util.StringUtils;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import scala.collection.immutable.Seq;

/** Answers SHOW FUNCTIONS, DESCRIBE FUNCTION and REFRESH FUNCTION, and {@code spark.catalog}. */
final class FunctionCommands {
  /** Marks a SHOW FUNCTIONS that is run for Spark's part of the answer. */
  private static final TreeNodeTag<Boolean> FOR_SPARK = new TreeNodeTag<>("iceberg-udf for Spark");

  private final SparkSession session;
  private final Queries queries;
  private final FunctionNames names;

  FunctionCommands(SparkSession session, Queries queries, FunctionNames names) {
    this.session = session;
    this.queries = queries;
    this.names = names;
  }

  /** The answer to a statement about catalog functions; any other plan is returned as it is. */
  LogicalPlan answer(LogicalPlan plan) {
    if (plan instanceof ShowFunctions show) {
      return Errors.at(plan.origin(), () -> show(show).orElse(plan));
    }
    if (plan instanceof DescribeFunction describe) {
      return Errors.at(
          plan.origin(),
          () ->
              find(describe.child())
                  .map(each -> describe(each, describe.isExtended()))
                  .orElse(plan));
    }
    if (plan instanceof RefreshFunction refresh) {
      return Errors.at(
          plan.origin(), () -> nameIn(refresh.child()).map(this::refresh).orElse(plan));
    }
    if (plan instanceof UnresolvedFunctionName) {
      return Errors.at(plan.origin(), () -> nameIn(plan).flatMap(this::forCatalogApi).orElse(plan));
    }
    return plan;
  }

  private Optional<LogicalPlan> show(ShowFunctions show) {
    if (!show.userScope() || show.getTagValue(FOR_SPARK).isDefined()) {
      return Optional.empty();
    }
    List<String> place;
    if (show.namespace() instanceof UnresolvedNamespace namespace) {
      place = names.expandNamespace(Trees.list(namespace.multipartIdentifier()));
    } else if (show.namespace() instanceof CurrentNamespace$) {
      place = names.namespace();
    } else {
      return Optional.empty();
    }
    String catalog = place.get(0);
    if (place.size() == 1 || !names.hasFunctions(catalog)) {
      return Optional.empty();
    }
    List<FunctionIdentifier> functions =
        queries.current(session).catalog(catalog).functions().list(place.subList(1, place.size()));
    if (functions.isEmpty()) {
      return Optional.empty();
    }
    SortedSet<String> rows = new TreeSet<>(sparkFunctions(show));
    for (FunctionIdentifier function : functions) {
      String name =
          new QualifiedName(catalog, function)
              .parts().stream().map(QuotingUtils::quoteIfNeeded).collect(joining("."));
      Seq<String> spellings = Trees.seq(List.of(function.name(), name));
      if (show.pattern()
          .forall(pattern -> StringUtils.filterPattern(spellings, pattern).nonEmpty())) {
        rows.add(name);
      }
    }
    return Optional.of(lines(show.output().head(), rows));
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

  private static LogicalPlan describe(CatalogFunction function, boolean extended) {
    List<String> lines = new ArrayList<>(List.of("Function: " + function.name()));
    for (Overload overload : function.overloads()) {
      lines.add("");
      lines.addAll(overload.describe(extended));
      try {
        overload.checkInlinable();
        SparkTypes.checkSupported(overload);
        var unused = overload.body();
      } catch (ResolutionException e) {
        lines.add("Unavailable: " + e.getMessage());
      }
    }
    return lines(Trees.attribute("function_desc", DataTypes.StringType), lines);
  }

  private LogicalPlan refresh(QualifiedName name) {
    queries
        .current(session)
        .catalog(name.catalog())
        .source()
        .functions()
        .invalidate(name.identifier());
    return Trees.relation(List.of(), List.of());
  }

  /** {@code spark.catalog.listFunctions()} asks about each name that SHOW FUNCTIONS gives. */
  private Optional<LogicalPlan> forCatalogApi(QualifiedName name) {
    if (!(SparkInternals.catalog(session, name.catalog())
        instanceof org.apache.spark.sql.connector.catalog.FunctionCatalog plugin)) {
      return Optional.empty();
    }
    Optional<String> doc;
    try {
      doc = queries.current(session).find(name).map(FunctionCommands::firstDoc);
    } catch (InvalidFunctionException e) {
      doc = Optional.of(String.valueOf(e.getMessage())); // One broken function fails no listing.
    }
    return doc.map(
        text ->
            new ResolvedPersistentFunc(
                plugin, name.toSpark(), new Described(name.identifier().name(), text)));
  }

  private static String firstDoc(CatalogFunction function) {
    return function.overloads().stream()
        .flatMap(each -> each.doc().stream())
        .findFirst()
        .orElse("");
  }

  private Optional<CatalogFunction> find(LogicalPlan name) {
    return nameIn(name).flatMap(each -> queries.current(session).find(each));
  }

  private Optional<QualifiedName> nameIn(LogicalPlan plan) {
    List<String> name;
    if (plan instanceof UnresolvedFunctionName function) {
      name = Trees.list(function.multipartIdentifier());
    } else if (plan instanceof UnresolvedIdentifier identifier) {
      name = Trees.list(identifier.nameParts()); // As in REFRESH FUNCTION after Spark 4.1.
    } else {
      return Optional.empty();
    }
    return Stream.of(FunctionType.values()).anyMatch(type -> names.isBuiltInOrTemporary(name, type))
        ? Optional.empty()
        : names.qualify(name, plan.origin()).filter(each -> !names.isInTableCatalog(each));
  }

  private static LogicalPlan lines(Attribute column, Collection<String> lines) {
    List<InternalRow> rows =
        lines.stream()
            .<InternalRow>map(
                line -> new GenericInternalRow(new Object[] {UTF8String.fromString(line)}))
            .toList();
    return Trees.relation(List.of(column), rows);
  }

  private record Described(String name, String description) implements UnboundFunction {
    @Override
    public BoundFunction bind(StructType inputType) {
      throw new UnsupportedOperationException(name + " is a SQL function, which is called by name");
    }
  }
}
