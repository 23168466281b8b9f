package dev.icebergudf.spark.body;

import com.google.common.collect.Iterables;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.engine.BodyForecast;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.NameQualifier;
import dev.icebergudf.spark.catalog.QualifiedName;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Reads bodies with Spark's parser. It knows only the catalog's own functions, outside CTEs. */
final class SparkForecast extends BodyForecast {
  private final QueryExpansion expansion;
  private final NameQualifier names;

  SparkForecast(QueryExpansion expansion) {
    this.expansion = expansion;
    this.names = new NameQualifier(expansion.session());
  }

  @Override
  protected Optional<Outline> outline(Overload overload) {
    BodyParser parser = new BodyParser(overload, expansion);
    List<List<String>> calls = new ArrayList<>();
    try {
      if (overload.isTableFunction()) {
        addCalls(parser.table(), calls);
        return Optional.of(new Outline(true, calls));
      }
      Expression body = parser.scalar();
      addCalls(body, calls);
      return Optional.of(new Outline(body.exists(SubqueryExpression.class::isInstance), calls));
    } catch (Exception e) {
      return Optional.empty(); // Spark's parser throws checked exceptions without declaring them.
    }
  }

  @Override
  protected List<Overload> find(Overload caller, List<String> name) {
    if (Stream.of(FunctionType.values()).anyMatch(type -> names.isBuiltInOrTemporary(name, type))) {
      return List.of();
    }
    List<String> parts = new ArrayList<>(List.of(caller.catalog()));
    if (name.size() == 1) {
      parts.addAll(caller.identifier().namespace());
    }
    Iterables.addAll(
        parts,
        Iterables.skip(name, name.size() > 2 && name.get(0).equals(caller.catalog()) ? 1 : 0));
    try {
      return expansion
          .functions()
          .find(QualifiedName.of(parts))
          .map(CatalogFunction::overloads)
          .orElse(List.of());
    } catch (FunctionCatalogException e) {
      return List.of();
    }
  }

  private static void addCalls(LogicalPlan plan, List<List<String>> calls) {
    if (plan instanceof UnresolvedTableValuedFunction call) {
      calls.add(Scala.list(call.name()));
    }
    Scala.list(plan.expressions()).forEach(expression -> addCalls(expression, calls));
    Scala.list(plan.children()).forEach(child -> addCalls(child, calls));
  }

  private static void addCalls(Expression expression, List<List<String>> calls) {
    if (expression instanceof UnresolvedFunction call) {
      calls.add(Scala.list(call.nameParts()));
    } else if (expression instanceof SubqueryExpression subquery) {
      addCalls(subquery.plan(), calls);
    }
    Scala.list(expression.children()).forEach(child -> addCalls(child, calls));
  }
}
