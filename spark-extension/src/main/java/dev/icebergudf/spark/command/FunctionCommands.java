package dev.icebergudf.spark.command;

import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.FunctionLookup;
import dev.icebergudf.spark.catalog.NameQualifier;
import dev.icebergudf.spark.catalog.QualifiedName;
import dev.icebergudf.spark.catalog.SessionCatalogs;
import dev.icebergudf.spark.catalog.SparkAvailability;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.SqlStates;
import dev.icebergudf.spark.shim.LineShim;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunctionName;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.DescribeFunction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RefreshFunction;
import org.apache.spark.sql.catalyst.plans.logical.ShowFunctions;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Answers SHOW FUNCTIONS, DESCRIBE FUNCTION and REFRESH FUNCTION, and {@code spark.catalog}.
 * Refuses a SET of a locked setting.
 *
 * @param lookup gives the lookups of the query that is being analyzed
 */
public record FunctionCommands(
    SparkSession session, NameQualifier names, Supplier<FunctionLookup> lookup) {
  /** The answer to a statement about catalog functions; any other plan is returned as it is. */
  public LogicalPlan answer(LogicalPlan plan) {
    if (plan instanceof SetCommand set && set.kv().exists(setting -> setting._2().isDefined())) {
      checkNotLocked(set.kv().get()._1(), plan.origin());
    }
    return SparkErrors.at(plan.origin(), () -> answerIfOurs(plan).orElse(plan));
  }

  private Optional<LogicalPlan> answerIfOurs(LogicalPlan plan) {
    if (plan instanceof ShowFunctions show) {
      return show(show);
    }
    if (plan instanceof DescribeFunction describe) {
      return find(describe.child()).map(each -> describe(each, describe.isExtended()));
    }
    if (plan instanceof RefreshFunction refresh) {
      return nameIn(refresh.child()).map(this::refresh);
    }
    return LineShim.isQuestionAboutFunction(plan)
        ? nameIn(plan).flatMap(name -> forCatalogApi(plan, name))
        : Optional.empty();
  }

  private void checkNotLocked(String key, Origin origin) {
    if (new SessionCatalogs(session).isLockedSetting(key)) {
      throw SparkErrors.refusal(
          "Cannot set %s: the application defines this catalog, and locks its function settings unless it starts with udf.locked=false"
              .formatted(key),
          SqlStates.DENIED,
          origin);
    }
  }

  private Optional<LogicalPlan> show(ShowFunctions show) {
    return new FunctionListing(session, names)
        .rows(show, lookup.get())
        .map(rows -> lines(show.output().head(), rows));
  }

  private static LogicalPlan describe(CatalogFunction function, boolean extended) {
    List<String> lines = new ArrayList<>(List.of("Function: " + function.name()));
    lines.addAll(function.labels().describe());
    for (Overload overload : function.overloads()) {
      lines.add("");
      lines.addAll(overload.describe(extended));
      SparkAvailability.INSTANCE
          .obstacle(overload)
          .ifPresent(why -> lines.add("Unavailable: " + why.getMessage()));
    }
    return lines(Nodes.attribute("function_desc", DataTypes.StringType), lines);
  }

  private LogicalPlan refresh(QualifiedName name) {
    lookup.get().invalidate(name);
    return LineShim.localRelation(List.of(), List.of());
  }

  /** {@code spark.catalog.listFunctions()} asks about each name that SHOW FUNCTIONS gives. */
  private Optional<LogicalPlan> forCatalogApi(LogicalPlan question, QualifiedName name) {
    Optional<String> doc;
    try {
      doc = lookup.get().find(name).map(each -> each.labels().after(firstDoc(each)));
    } catch (InvalidFunctionException e) {
      doc = Optional.of(String.valueOf(e.getMessage())); // One broken function fails no listing.
    }
    return doc.map(text -> new OneFunctionCatalog.Described(name.identifier().name(), text))
        .map(
            function ->
                LineShim.answerAboutFunction(
                    question,
                    new OneFunctionCatalog(name.catalog(), function),
                    name.toSpark(),
                    function));
  }

  private static String firstDoc(CatalogFunction function) {
    return function.overloads().stream()
        .flatMap(each -> each.doc().stream())
        .findFirst()
        .orElse("");
  }

  private Optional<CatalogFunction> find(LogicalPlan name) {
    return nameIn(name).flatMap(each -> lookup.get().find(each));
  }

  private Optional<QualifiedName> nameIn(LogicalPlan plan) {
    List<String> name;
    if (plan instanceof UnresolvedFunctionName function) {
      name = Scala.list(function.multipartIdentifier());
      Optional<Stream<QualifiedName>> path = names.alongPath(name, FunctionType.values());
      if (path.isPresent()) {
        return path.get()
            .filter(each -> lookup.get().isWorthAsking(each.catalog()))
            .filter(each -> lookup.get().find(each).isPresent())
            .findFirst();
      }
    } else if (plan instanceof UnresolvedIdentifier identifier) {
      name = Scala.list(identifier.nameParts()); // As in REFRESH FUNCTION after Spark 4.1.
    } else {
      return Optional.empty();
    }
    return Stream.of(FunctionType.values()).anyMatch(type -> names.isBuiltInOrTemporary(name, type))
        ? Optional.empty()
        : names
            .qualify(name, plan.origin())
            .filter(
                each ->
                    !names.isInTableCatalog(each) && lookup.get().isWorthAsking(each.catalog()));
  }

  private static LogicalPlan lines(Attribute column, Collection<String> lines) {
    List<InternalRow> rows =
        lines.stream()
            .<InternalRow>map(
                line -> new GenericInternalRow(new Object[] {UTF8String.fromString(line)}))
            .toList();
    return LineShim.localRelation(List.of(column), rows);
  }
}
