package dev.icebergudf.spark.body;

import com.google.common.base.Ascii;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.type.Casts;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedExtractValue;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;

/**
 * How a body reaches its parameters. Those that vary are columns of a relation around the body.
 * Constants go into the body itself, since LIMIT, {@code round} and many others take nothing else.
 *
 * <p>A column wins over a parameter, and Spark alone knows all the places where it looks for one.
 * So a constant replaces a name only when a whole pass of the analyzer has changed nothing.
 */
public final class BodyParameters {
  /** Names that Spark takes for a function without brackets before it looks outside a query. */
  private static final Set<String> BARE_FUNCTIONS =
      Set.of(
          "user",
          "current_user",
          "session_user",
          "current_date",
          "current_time",
          "current_timestamp");

  private final String function;
  private final boolean hasBareFunctionName;
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Expression> constants = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final SortedMap<Integer, Attribute> columns = new TreeMap<>();
  private final Set<LogicalPlan> seen = new HashSet<>();
  private final ParameterMentions mentions;

  BodyParameters(ResolvedCall call, Map<Integer, Expression> constantsByPosition) {
    function = call.overload().identifier().name();
    mentions = new ParameterMentions(call.overload());
    List<Parameter> parameters = call.overload().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      String name = parameters.get(i).name();
      Expression constant = constantsByPosition.get(i);
      names.add(name);
      if (constant == null) {
        columns.put(i, Nodes.attribute(name, call.arguments().get(i).dataType()));
      } else {
        constants.put(name, constant);
      }
    }
    hasBareFunctionName = BARE_FUNCTIONS.stream().anyMatch(names::contains);
  }

  /** The parameters that are not constants, by position. */
  SortedMap<Integer, Attribute> columns() {
    return columns;
  }

  /** Those parameters as a relation, under the function's name. */
  LogicalPlan relation() {
    return SubqueryAlias$.MODULE$.apply(
        function, LineShim.localRelation(List.copyOf(columns.values()), List.of()));
  }

  /** Spark says that a parameter does not exist when it is merely out of a subquery's reach. */
  Optional<String> whyUnreachable(Exception failure) {
    if (!(failure instanceof AnalysisException error
        && error.errorClass().exists(name -> name.startsWith("UNRESOLVED_COLUMN")))) {
      return Optional.empty();
    }
    String missing = error.getMessageParameters().getOrDefault("objectName", "").replace("`", "");
    return columns.values().stream()
        .map(Attribute::name)
        .filter(
            name ->
                missing.equalsIgnoreCase(name) || missing.equalsIgnoreCase(function + "." + name))
        .findFirst()
        .map(
            name ->
                "its body uses parameter "
                    + name
                    + " where Spark cannot pass a column, such as a subquery of a subquery");
  }

  /** Called with the body, or one of its subqueries, before the analyzer's first pass. */
  public LogicalPlan startResolving(LogicalPlan plan) {
    mentions.noteNamesIn(plan);
    LogicalPlan guarded = guardBareFunctionNames(plan);
    if (!constants.isEmpty()) {
      seen.add(guarded);
    }
    return guarded;
  }

  /** Called in each pass, before the calls in the body drop any arguments. */
  public void noteReferences(LogicalPlan plan) {
    mentions.noteReferencesIn(plan, columns.values());
  }

  /** Refuses an analyzed body in which a column hides every mention of a parameter. */
  void checkNoneHidden(LogicalPlan body) {
    mentions.check(body, columns.values());
  }

  /** Called at the end of each pass. */
  public LogicalPlan resolve(LogicalPlan original) {
    LogicalPlan plan = guardBareFunctionNames(original);
    if (constants.isEmpty() || plan.resolved() || seen.add(plan)) {
      return plan;
    }
    LogicalPlan filled =
        Trees.resolveDown(plan, each -> each.childrenResolved() ? fill(each) : each);
    seen.add(filled);
    return filled;
  }

  private LogicalPlan guardBareFunctionNames(LogicalPlan plan) {
    return hasBareFunctionName
        ? Trees.resolveDown(
            plan, each -> mapNames(each.mapExpressions(ColumnOrParameter::decideAll), this::guard))
        : plan;
  }

  private Expression guard(UnresolvedAttribute name) {
    String first = name.nameParts().head();
    return name.nameParts().size() == 1
            && names.contains(first)
            && BARE_FUNCTIONS.contains(Ascii.toLowerCase(first))
        ? new ColumnOrParameter(name, new UnresolvedAttribute(Scala.seq(List.of(function, first))))
        : name;
  }

  /** A name that is also an alias in the operator waits: that alias may need a constant first. */
  private LogicalPlan fill(LogicalPlan operator) {
    Set<String> aliases = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Expression expression : Scala.list(operator.expressions())) {
      if (expression instanceof Alias alias) {
        aliases.add(alias.name());
      }
    }
    LogicalPlan filled =
        mapNames(
            operator, name -> aliases.contains(name.nameParts().head()) ? name : valueOf(name));
    return filled.fastEquals(operator) ? mapNames(operator, this::valueOf) : filled;
  }

  private Expression valueOf(UnresolvedAttribute name) {
    List<String> parts = Scala.list(name.nameParts());
    boolean isQualified =
        parts.size() > 1 && parts.get(0).equalsIgnoreCase(function) && names.contains(parts.get(1));
    int position = isQualified ? 1 : 0;
    Expression value = constants.get(parts.get(position));
    if (value == null) {
      return name;
    }
    mentions.noteReached(parts.get(position));
    if (value.dataType() instanceof IntegralType || value.dataType() instanceof DecimalType) {
      // Spark would take a bare literal for a column's number in GROUP BY or ORDER BY, give it
      // fewer digits than its type has beside a decimal, and fail on a null decimal beside an
      // integer.
      value = Casts.sessionCast(value, value.dataType());
    }
    for (String field : parts.subList(position + 1, parts.size())) {
      value = new UnresolvedExtractValue(value, Nodes.literal(field));
    }
    return value;
  }

  /** Replaces an operator's unresolved names. A column that is one such name keeps it. */
  private static LogicalPlan mapNames(
      LogicalPlan operator, Function<UnresolvedAttribute, Expression> replacement) {
    return operator.mapExpressions(
        expression -> {
          Expression value =
              expression instanceof UnresolvedAlias alias ? alias.child() : expression;
          if (value instanceof UnresolvedAttribute name && Trees.isColumnOf(operator, expression)) {
            Expression replaced = replacement.apply(name);
            return replaced.equals(name)
                ? expression
                : Nodes.alias(replaced, name.nameParts().last());
          }
          return Trees.transformUp(
              expression,
              node -> node instanceof UnresolvedAttribute name ? replacement.apply(name) : node);
        });
  }
}
