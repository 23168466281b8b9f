package dev.icebergudf.trino.inliner.body;

import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Field;
import io.trino.sql.analyzer.RelationId;
import io.trino.sql.analyzer.RelationType;
import io.trino.sql.analyzer.ResolvedField;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.NodeRef;
import io.trino.sql.tree.NullLiteral;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.util.AstUtils;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table function's parameters and their values. They form the scope outside the body, so Trino's
 * own rules decide when a name is a column and when it is a parameter.
 *
 * <p>While the body is analyzed, a parameter passes for a constant: Trino refuses a reference to an
 * outer scope in an outer join or a row pattern, and mistakes one for a column in GROUP BY. Only
 * afterwards is it {@linkplain #recordIn recorded} as a reference, by which the planner finds its
 * value and tells it from a column of the same name.
 */
public final class ParameterValues {
  private static final class Bound extends ResolvedField {
    @SuppressWarnings("Immutable") // A constant is a record that Trino has not annotated.
    private final Constant value;

    Bound(ResolvedField field, Constant value) {
      super(
          field.getScope(),
          field.getField(),
          field.getHierarchyFieldIndex(),
          field.getRelationFieldIndex(),
          false);
      this.value = value;
    }
  }

  private final Scope scope;
  private final List<Constant> values;
  private final Map<NodeRef<Expression>, ResolvedField> references = new HashMap<>();

  private ParameterValues(Scope scope, List<Constant> values) {
    this.scope = scope;
    this.values = values;
  }

  public static ParameterValues none() {
    return new ParameterValues(Scope.create(), List.of());
  }

  public static ParameterValues of(Callee callee, List<Constant> values) {
    return new ParameterValues(scopeOf(callee), values);
  }

  /** A scope with nothing but the parameters, under the function's name. */
  public static Scope scopeOf(Callee callee) {
    QualifiedName function = QualifiedName.of(callee.name());
    List<String> names = callee.parameterNames();
    List<Type> types = callee.parameterTypes();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      fields.add(TrinoRelease.qualifiedField(function, names.get(i), types.get(i)));
    }
    return Scope.builder()
        .withRelationType(RelationId.of(new NullLiteral()), new RelationType(fields))
        .build();
  }

  /** The value that a name stands for, or null if it is no parameter. */
  public static @Nullable Constant valueOf(Analysis analysis, Expression name) {
    return analysis.isColumnReference(name)
            && analysis.getResolvedField(name) instanceof Bound bound
        ? bound.value
        : null;
  }

  public Scope scope() {
    return scope;
  }

  /** The type of the parameter that a name refers to, or null if it refers to something else. */
  public @Nullable Type resolve(Scope from, Expression name) {
    if (values.isEmpty()) {
      return null;
    }
    ResolvedField field = from.tryResolveField(name).orElse(null);
    if (field == null || field.getScope() != scope) {
      return null;
    }
    references.put(NodeRef.of(name), new Bound(field, values.get(field.getRelationFieldIndex())));
    return field.getType();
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
                    && from.tryResolveField(name).filter(f -> f.getScope() != scope).isPresent());
  }

  public void recordIn(Analysis analysis) {
    analysis.addColumnReferences(references);
  }

  private boolean isParameterName(Expression name) {
    return scope.tryResolveField(name).isPresent();
  }
}
