package dev.icebergudf.trino.inliner;

import com.google.common.base.Throwables;
import io.trino.Session;
import io.trino.execution.warnings.WarningCollector;
import io.trino.metadata.LanguageFunctionManager;
import io.trino.metadata.LanguageFunctionProvider.LanguageFunctionData;
import io.trino.metadata.ResolvedFunction;
import io.trino.metadata.TableFunctionRegistry;
import io.trino.spi.block.BlockEncodingSerde;
import io.trino.spi.function.FunctionId;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.CorrelationSupport;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.analyzer.StatementAnalyzerFactory;
import io.trino.sql.planner.PlanNodeIdAllocator;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeRef;
import io.trino.sql.tree.Query;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every member of Trino that the inliner reaches by reflection, because it or its class is not
 * public. All are looked up when this class loads, which is before the engine is advised.
 */
final class Internals {
  static final Class<?> EXPRESSION_VISITOR = type("analyzer.ExpressionAnalyzer$Visitor");
  static final Class<?> EXPRESSION_CONTEXT = type("analyzer.ExpressionAnalyzer$Context");
  static final Class<?> STATEMENT_VISITOR = type("analyzer.StatementAnalyzer$Visitor");
  static final Class<?> RELATION_PLANNER = type("planner.RelationPlanner");
  private static final Class<?> STATEMENT_ANALYZER = type("analyzer.StatementAnalyzer");
  private static final Class<?> RELATION_PLAN = type("planner.RelationPlan");

  private static final Field ROUTINES_CONTEXT =
      field(LanguageFunctionManager.class, "plannerContext");
  private static final Field ROUTINES_SERDE =
      field(LanguageFunctionManager.class, "blockEncodingSerde");
  private static final Method QUERY_ROUTINES =
      method(LanguageFunctionManager.class, "getQueryFunctions", Session.class);
  private static final Field USED_ROUTINES = field(QUERY_ROUTINES.getReturnType(), "usedFunctions");

  private static final Field QUERY_SESSION = field(QUERY_ROUTINES.getReturnType(), "session");

  private static final CallerFields EXPRESSION_CALLER = new CallerFields(ExpressionAnalyzer.class);
  private static final Field CONTEXT_SCOPE = field(EXPRESSION_CONTEXT, "scope");
  private static final Field COERCIONS = field(ExpressionAnalyzer.class, "expressionCoercions");
  private static final Field FUNCTIONS = field(ExpressionAnalyzer.class, "resolvedFunctions");
  private static final Field BINDINGS = field(ExpressionAnalyzer.class, "argumentBindings");

  private static final CallerFields STATEMENT_CALLER = new CallerFields(STATEMENT_ANALYZER);
  private static final Field ANALYSIS = field(STATEMENT_ANALYZER, "analysis");
  private static final Field FACTORY = field(STATEMENT_ANALYZER, "statementAnalyzerFactory");
  private static final Field TABLE_FUNCTIONS = field(STATEMENT_ANALYZER, "tableFunctionRegistry");
  private static final Method ANALYZE =
      method(STATEMENT_ANALYZER, "analyze", Node.class, Scope.class);
  private static final Method CREATE_SCOPE =
      method(STATEMENT_VISITOR, "createScope", Optional.class);

  private static final Field PLANNER_CONTEXT = field(RELATION_PLANNER, "plannerContext");
  private static final Field SYMBOLS = field(RELATION_PLANNER, "symbolAllocator");
  private static final Field IDS = field(RELATION_PLANNER, "idAllocator");
  private static final Field OUTER_CONTEXT = field(RELATION_PLANNER, "outerContext");
  private static final Field PLAN_ROOT = field(RELATION_PLAN, "root");
  private static final Field PLAN_SCOPE = field(RELATION_PLAN, "scope");
  private static final Field PLAN_COLUMNS = field(RELATION_PLAN, "fieldMappings");
  private static final Constructor<?> NEW_PLAN =
      open(
          () ->
              RELATION_PLAN.getConstructor(
                  PlanNode.class, Scope.class, List.class, Optional.class));

  private Internals() {}

  static PlannerContext plannerContext(LanguageFunctionManager routines) {
    return get(ROUTINES_CONTEXT, routines);
  }

  static BlockEncodingSerde blockEncodingSerde(LanguageFunctionManager routines) {
    return get(ROUTINES_SERDE, routines);
  }

  static Map<FunctionId, LanguageFunctionData> usedRoutines(
      LanguageFunctionManager routines, Session session) {
    return get(USED_ROUTINES, invoke(QUERY_ROUTINES, routines, session));
  }

  static Session querySession(LanguageFunctionManager routines, Session session) {
    return get(QUERY_SESSION, invoke(QUERY_ROUTINES, routines, session));
  }

  static Caller caller(ExpressionAnalyzer analyzer) {
    return EXPRESSION_CALLER.read(analyzer);
  }

  static Scope scope(Object expressionContext) {
    return get(CONTEXT_SCOPE, expressionContext);
  }

  static void addCoercion(ExpressionAnalyzer analyzer, Expression argument, Type type) {
    Map<NodeRef<Expression>, Type> coercions = get(COERCIONS, analyzer);
    coercions.put(NodeRef.of(argument), type);
  }

  static void setResolvedCall(
      ExpressionAnalyzer analyzer,
      FunctionCall call,
      ResolvedFunction function,
      List<Integer> positions) {
    Map<NodeRef<Node>, ResolvedFunction> functions = get(FUNCTIONS, analyzer);
    functions.put(NodeRef.of(call), function);
    Map<NodeRef<Expression>, List<Integer>> bindings = get(BINDINGS, analyzer);
    bindings.put(NodeRef.of(call), positions);
  }

  /** An empty scope at the place that the statement's visitor has reached. */
  static Scope createScope(Object statementVisitor, Optional<Scope> parent) {
    return (Scope) invoke(CREATE_SCOPE, statementVisitor, parent);
  }

  /** Trino's class of the same name. */
  record StatementAnalyzer(Object target) {
    Caller caller() {
      return STATEMENT_CALLER.read(target);
    }

    Analysis analysis() {
      return get(ANALYSIS, target);
    }

    TableFunctionRegistry tableFunctions() {
      return get(TABLE_FUNCTIONS, target);
    }

    /** Analyzes a query into the same analysis, with nothing in sight but an outer scope. */
    Scope analyze(Caller caller, Query query, Scope outer) {
      StatementAnalyzerFactory factory = get(FACTORY, target);
      Object analyzer =
          factory
              .withSpecializedAccessControl(caller.accessControl())
              .createStatementAnalyzer(
                  analysis(), caller.session(), WarningCollector.NOOP, CorrelationSupport.ALLOWED);
      return (Scope) invoke(ANALYZE, analyzer, query, outer);
    }
  }

  /** What is needed of Trino's {@code RelationPlan}. */
  record Plan(PlanNode root, List<Symbol> visibleColumns) {}

  /** Trino's class of the same name. */
  record RelationPlanner(AstVisitor<?, Void> target) {
    PlannerContext context() {
      return get(PLANNER_CONTEXT, target);
    }

    SymbolAllocator symbols() {
      return get(SYMBOLS, target);
    }

    PlanNodeIdAllocator ids() {
      return get(IDS, target);
    }

    Plan plan(Query query) {
      Object plan = target.process(query, null);
      Scope scope = get(PLAN_SCOPE, plan);
      List<Symbol> columns = get(PLAN_COLUMNS, plan);
      return new Plan(
          get(PLAN_ROOT, plan),
          IntStream.range(0, scope.getRelationType().getAllFieldCount())
              .filter(i -> !scope.getRelationType().getFieldByIndex(i).isHidden())
              .mapToObj(columns::get)
              .toList());
    }

    Object relationPlan(PlanNode root, Scope scope, List<Symbol> columns) {
      Optional<TranslationMap> outer = get(OUTER_CONTEXT, target);
      return reflect(() -> NEW_PLAN.newInstance(root, scope, columns, outer));
    }
  }

  private record CallerFields(Field plannerContext, Field session, Field accessControl) {
    CallerFields(Class<?> owner) {
      this(field(owner, "plannerContext"), field(owner, "session"), field(owner, "accessControl"));
    }

    Caller read(Object target) {
      return new Caller(
          get(plannerContext, target), get(session, target), get(accessControl, target));
    }
  }

  static Method method(Class<?> owner, String name, Class<?>... parameters) {
    return open(() -> owner.getDeclaredMethod(name, parameters));
  }

  static Object invoke(Method method, Object target, Object @Nullable ... arguments) {
    return reflect(() -> method.invoke(target, arguments));
  }

  private static Class<?> type(String name) {
    return reflect(() -> Class.forName("io.trino.sql." + name));
  }

  private static Field field(Class<?> owner, String name) {
    return open(() -> owner.getDeclaredField(name));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T get(Field field, Object target) {
    return (T) reflect(() -> field.get(target));
  }

  private static <T extends AccessibleObject> T open(Reflective<T> lookup) {
    T member = reflect(lookup);
    member.setAccessible(true);
    return member;
  }

  private static <T> T reflect(Reflective<T> action) {
    try {
      return action.run();
    } catch (InvocationTargetException e) {
      Throwables.throwIfUnchecked(e.getTargetException());
      throw new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Trino is not as the inliner expects: " + e, e);
    }
  }

  private interface Reflective<T> {
    T run() throws ReflectiveOperationException;
  }
}
