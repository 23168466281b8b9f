package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.type;

import io.trino.Session;
import io.trino.metadata.ResolvedFunction;
import io.trino.security.AccessControl;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeRef;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;

/** Trino's {@link ExpressionAnalyzer}, in which a call that we resolve must be recorded. */
public record ExpressionAnalyzerAccess(ExpressionAnalyzer target) implements AnalyzerAccess {
  private static final Field PLANNER_CONTEXT = field(ExpressionAnalyzer.class, "plannerContext");
  private static final Field SESSION = field(ExpressionAnalyzer.class, "session");
  private static final Field ACCESS_CONTROL = field(ExpressionAnalyzer.class, "accessControl");
  private static final Field COERCIONS = field(ExpressionAnalyzer.class, "expressionCoercions");
  private static final Field FUNCTIONS = field(ExpressionAnalyzer.class, "resolvedFunctions");
  private static final Field BINDINGS = field(ExpressionAnalyzer.class, "argumentBindings");
  private static final Field CONTEXT_SCOPE = field(Internals.EXPRESSION_CONTEXT, "scope");

  /** The scope in the context that the analyzer's visitor passes along. */
  public static Scope scope(Object context) {
    return get(CONTEXT_SCOPE, context);
  }

  @Override
  public PlannerContext plannerContext() {
    return get(PLANNER_CONTEXT, target);
  }

  @Override
  public Session session() {
    return get(SESSION, target);
  }

  @Override
  public AccessControl accessControl() {
    return get(ACCESS_CONTROL, target);
  }

  public void addCoercion(Expression argument, Type type) {
    Map<NodeRef<Expression>, Type> coercions = get(COERCIONS, target);
    coercions.put(NodeRef.of(argument), type);
  }

  /** Records a call's function, and for each of its parameters the position of the argument. */
  public void setResolvedCall(
      FunctionCall call, ResolvedFunction function, List<Integer> positions) {
    Map<NodeRef<Node>, ResolvedFunction> functions = get(FUNCTIONS, target);
    functions.put(NodeRef.of(call), function);
    Map<NodeRef<Expression>, List<Integer>> bindings = get(BINDINGS, target);
    bindings.put(NodeRef.of(call), positions);
  }
}
