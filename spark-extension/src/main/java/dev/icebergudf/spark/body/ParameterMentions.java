package dev.icebergudf.spark.body;

import dev.icebergudf.engine.BodyChecks;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;

/** Finds a parameter that a body names, and that a column hides wherever it is named. */
final class ParameterMentions {
  private final Overload overload;
  private final Set<String> mentioned = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> reached = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  ParameterMentions(Overload overload) {
    this.overload = overload;
  }

  /** Notes the names in a query of the body that Spark has not yet resolved. */
  void noteNamesIn(LogicalPlan query) {
    Scala.list(query.children()).forEach(this::noteNamesIn);
    for (Expression node : Trees.collect(query, each -> Trees.nameIn(each).isPresent())) {
      List<String> name = Trees.nameIn(node).orElseThrow();
      if (name.size() > 1 && name.get(0).equalsIgnoreCase(overload.identifier().name())) {
        mentioned.add(name.get(1));
      }
      // Otherwise the first of two parts is a table's alias, unless it has fields.
      if (name.size() == 1 || isStruct(name.get(0))) {
        mentioned.add(name.get(0));
      }
    }
  }

  /** Notes the parameters that a query of the body reads as columns. */
  void noteReferencesIn(LogicalPlan query, Collection<Attribute> parameters) {
    for (Attribute parameter : parameters) {
      if (mentioned.contains(parameter.name())
          && !reached.contains(parameter.name())
          && query.exists(operator -> reads(operator, parameter))) {
        noteReached(parameter.name());
      }
    }
  }

  void noteReached(String parameter) {
    reached.add(parameter);
  }

  /**
   * Checks a body that is analyzed.
   *
   * @throws ResolutionException with the cure, if a parameter is hidden
   */
  void check(LogicalPlan body, Collection<Attribute> parameters) {
    for (Parameter parameter : overload.parameters()) {
      String name = parameter.name();
      if (mentioned.contains(name)
          && !reached.contains(name)
          && hasColumn(body, name, parameters)) {
        throw BodyChecks.hiddenParameter(overload, parameter);
      }
    }
  }

  private boolean isStruct(String name) {
    return overload.parameters().stream()
        .anyMatch(
            each ->
                each.name().equalsIgnoreCase(name)
                    && each.type() instanceof dev.icebergudf.types.StructType);
  }

  /** The leaf that offers the parameters does not read them. */
  private static boolean reads(LogicalPlan operator, Attribute parameter) {
    return !(operator instanceof LocalRelation)
        && Trees.holds(operator, node -> isReference(node, parameter));
  }

  private static boolean isReference(Expression node, Attribute parameter) {
    return (node instanceof AttributeReference || node instanceof OuterReference)
        && ((NamedExpression) node).exprId().equals(parameter.exprId());
  }

  /** Whether a relation in some FROM clause has a column of a name. */
  private static boolean hasColumn(LogicalPlan body, String name, Collection<Attribute> others) {
    return body.exists(
        operator ->
            operator.subqueries().exists(subquery -> hasColumn(subquery, name, others))
                || ((operator.children().isEmpty()
                        || operator instanceof SubqueryAlias
                        || operator instanceof Generate)
                    && operator
                        .output()
                        .exists(
                            column ->
                                column.name().equalsIgnoreCase(name)
                                    && others.stream().noneMatch(column::semanticEquals))));
  }
}
