package dev.icebergudf.trino.inliner.body;

import com.google.common.collect.Streams;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.internals.ExpressionContext;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Field;
import io.trino.sql.analyzer.RelationId;
import io.trino.sql.analyzer.RelationType;
import io.trino.sql.analyzer.ResolvedField;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeRef;
import io.trino.sql.tree.NullLiteral;
import io.trino.sql.tree.QuerySpecification;
import io.trino.sql.tree.Relation;
import io.trino.sql.tree.SetOperation;
import io.trino.sql.util.AstUtils;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of one body. They form the scope outside it, so Trino's own rules decide when a
 * name is a column and when it is a parameter.
 *
 * <p>While a body that holds a query is analyzed, a parameter passes for a constant: Trino refuses
 * a reference to an outer scope in an outer join or a row pattern, and mistakes one for a column in
 * GROUP BY. Only afterwards is it {@linkplain #recordIn recorded} as a reference, by which the
 * planner finds its {@link ParameterSlot} and tells it from a column of the same name.
 */
public final class Parameters {
  private static final class SlotField extends ResolvedField {
    @SuppressWarnings("Immutable") // The planner fills it, and Trino never looks inside.
    private final ParameterSlot slot;

    SlotField(ResolvedField field, ParameterSlot slot) {
      super(
          field.getScope(),
          field.getField(),
          field.getHierarchyFieldIndex(),
          field.getRelationFieldIndex(),
          false);
      this.slot = slot;
    }
  }

  private final Scope scope;
  private final List<ParameterSlot> slots;
  private final Map<NodeRef<Expression>, ResolvedField> references = new HashMap<>();

  /** With no slots, as in a body that is analyzed once for all calls, they are ordinary columns. */
  Parameters(Callee callee, List<ParameterSlot> slots) {
    List<Field> fields =
        Streams.zip(
                callee.parameterNames().stream(),
                callee.parameterTypes().stream(),
                Field::newUnqualified)
            .toList();
    RelationType relation = new RelationType(fields).withAlias(callee.functionName(), null);
    this.scope =
        Scope.builder().withRelationType(RelationId.of(new NullLiteral()), relation).build();
    this.slots = List.copyOf(slots);
  }

  /** The parameter that a name in an analyzed body stands for, if it is one. */
  public static @Nullable ParameterSlot slotOf(Analysis analysis, Node node) {
    return node instanceof Expression name
            && analysis.isColumnReference(name)
            && analysis.getResolvedField(name) instanceof SlotField field
        ? field.slot
        : null;
  }

  public Scope scope() {
    return scope;
  }

  /** The type of the parameter that a name refers to, or null if it refers to something else. */
  public @Nullable Type resolve(ExpressionContext context, Expression name) {
    ResolvedField field =
        slots.isEmpty() ? null : context.scope().tryResolveField(name).orElse(null);
    if (field == null || field.getScope() != scope) {
      return null;
    }
    ParameterSlot slot = slots.get(field.getRelationFieldIndex());
    if (!context.allowsCorrelation()) {
      slot.forbidColumns();
    }
    references.put(NodeRef.of(name), new SlotField(field, slot));
    return field.getType();
  }

  /** Whether an analyzed expression reads a parameter that is no constant. */
  boolean varyIn(Expression expression) {
    return AstUtils.preOrder(expression)
        .anyMatch(
            node ->
                references.get(NodeRef.of(node)) instanceof SlotField field
                    && field.slot.constant().isEmpty());
  }

  public boolean areNamedIn(Expression expression) {
    return AstUtils.preOrder(expression)
        .anyMatch(node -> node instanceof Expression name && isParameterName(name));
  }

  /** Whether a bare name in an expression is a parameter's, but means a column where it stands. */
  public boolean areHiddenIn(Scope from, Expression expression) {
    return AstUtils.preOrder(expression)
        .anyMatch(
            node ->
                node instanceof Identifier name
                    && isParameterName(name)
                    && from.tryResolveField(name)
                        .filter(field -> field.getScope() != scope)
                        .isPresent());
  }

  /** Whether a name, where it stands, means one of these parameters. */
  public boolean isMeant(Scope from, Expression name) {
    return from.tryResolveField(name).filter(field -> field.getScope() == scope).isPresent();
  }

  /**
   * The positions of the parameters that an analyzed body never reaches, though it writes their
   * names for columns of a FROM clause.
   */
  List<Integer> hiddenIn(Analysis analysis, Node body) {
    Set<Integer> hidden = new TreeSet<>();
    AstUtils.preOrder(body)
        .flatMap(node -> node instanceof Identifier name ? Stream.of(name) : Stream.empty())
        .filter(
            name ->
                analysis.isColumnReference(name) && isOfFromClause(analysis.getResolvedField(name)))
        .flatMap(name -> scope.tryResolveField(name).stream())
        .forEach(parameter -> hidden.add(parameter.getRelationFieldIndex()));
    references.values().forEach(parameter -> hidden.remove(parameter.getRelationFieldIndex()));
    return List.copyOf(hidden);
  }

  /** The other fields are parameters, lambda variables, and a query's outputs in its ORDER BY. */
  private static boolean isOfFromClause(ResolvedField field) {
    Node source = field.getScope().getRelationId().getSourceNode().orElse(null);
    return source instanceof Relation
        && !(source instanceof QuerySpecification || source instanceof SetOperation);
  }

  public void recordIn(Analysis analysis) {
    analysis.addColumnReferences(references);
  }

  private boolean isParameterName(Expression name) {
    return scope.tryResolveField(name).isPresent();
  }
}
