package dev.icebergudf.trino.inliner.weave;

import static java.util.stream.Collectors.groupingBy;
import static net.bytebuddy.matcher.ElementMatchers.is;

import dev.icebergudf.trino.inliner.internals.Internals;
import io.trino.Session;
import io.trino.metadata.FunctionResolver;
import io.trino.security.AccessControl;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.ConstantEvaluator;
import io.trino.sql.planner.LogicalPlanner;
import io.trino.sql.planner.ScopeAware;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.DereferenceExpression;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.TableFunctionInvocation;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import org.jspecify.annotations.Nullable;

/** Puts each piece of {@link Advices} into its method of the engine: all of them, or none. */
public final class Weaver implements ClassFileTransformer {
  private record Site(Method method, Advice advice) {}

  private final Map<Class<?>, List<Site>> sites =
      sites().stream().collect(groupingBy(site -> site.method().getDeclaringClass()));
  private final Set<Class<?>> woven = ConcurrentHashMap.newKeySet();
  private volatile @Nullable RuntimeException failure;

  private Weaver() {}

  public static void install(Instrumentation instrumentation) {
    Weaver weaver = new Weaver();
    Class<?>[] classes = weaver.sites.keySet().toArray(Class<?>[]::new);
    instrumentation.addTransformer(weaver, true);
    try {
      instrumentation.retransformClasses(classes);
      if (weaver.woven.size() < classes.length) {
        instrumentation.removeTransformer(weaver);
        instrumentation.retransformClasses(classes);
        throw new IllegalStateException("Cannot advise Trino: " + weaver.failure, weaver.failure);
      }
    } catch (UnmodifiableClassException | LinkageError e) {
      instrumentation.removeTransformer(weaver);
      throw new IllegalStateException("The JVM refused the advice: " + e, e);
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      String name,
      @Nullable Class<?> type,
      ProtectionDomain domain,
      byte[] bytes) {
    if (type == null || !sites.containsKey(type)) {
      return null;
    }
    try {
      DynamicType.Builder<?> builder =
          new ByteBuddy().decorate(type, ClassFileLocator.Simple.of(type.getName(), bytes));
      for (Site site : sites.get(type)) {
        builder = builder.visit(site.advice().on(is(site.method())));
      }
      byte[] advised = builder.make().getBytes();
      woven.add(type);
      return advised;
    } catch (RuntimeException e) {
      failure = e; // The JVM would drop it.
      return null;
    }
  }

  private static List<Site> sites() {
    Class<?> expressions = Internals.EXPRESSION_VISITOR;
    Class<?> context = Internals.EXPRESSION_CONTEXT;
    return List.of(
        site(
            replacing(Advices.FunctionPath.class),
            FunctionResolver.class,
            "toPath",
            Session.class,
            QualifiedName.class,
            AccessControl.class),
        site(
            Advice.to(Advices.ResolveScalar.class),
            FunctionResolver.class,
            "resolveFunction",
            Session.class,
            QualifiedName.class,
            List.class,
            AccessControl.class),
        site(
            replacing(Advices.AnalyzeNamedCall.class),
            expressions,
            "visitFunctionCall",
            FunctionCall.class,
            context),
        site(
            Advice.to(Advices.TranslateScalar.class),
            TranslationMap.class,
            "translate",
            FunctionCall.class),
        site(
            replacing(Advices.AnalyzeTableFunction.class),
            Internals.STATEMENT_VISITOR,
            "visitTableFunctionInvocation",
            TableFunctionInvocation.class,
            Optional.class),
        site(
            replacing(Advices.PlanTableFunction.class),
            Internals.RELATION_PLANNER,
            "visitTableFunctionInvocation",
            TableFunctionInvocation.class,
            Void.class),
        site(
            replacing(Advices.AnalyzeParameter.class),
            expressions,
            "visitIdentifier",
            Identifier.class,
            context),
        site(
            replacing(Advices.AnalyzeParameter.class),
            expressions,
            "visitDereferenceExpression",
            DereferenceExpression.class,
            context),
        site(
            replacing(Advices.TranslateParameter.class),
            TranslationMap.class,
            "translate",
            Identifier.class),
        site(
            replacing(Advices.TranslateParameter.class),
            TranslationMap.class,
            "translate",
            DereferenceExpression.class),
        site(
            replacing(Advices.CompareParameter.class),
            ScopeAware.class,
            "scopeAwareComparison",
            Node.class,
            Node.class),
        site(
            Advice.to(Advices.EvaluateConstant.class),
            ConstantEvaluator.class,
            "evaluateConstant",
            Expression.class,
            Type.class,
            Map.class,
            PlannerContext.class,
            Session.class,
            AccessControl.class),
        site(
            Advice.to(Advices.PlanRefresh.class),
            LogicalPlanner.class,
            "createRefreshMaterializedViewPlan",
            Analysis.class));
  }

  private static Advice replacing(Class<?> onEnter) {
    return Advice.to(onEnter, Advices.ReturnReplacement.class);
  }

  private static Site site(Advice advice, Class<?> owner, String name, Class<?>... parameters) {
    return new Site(Internals.site(owner, name, parameters), advice);
  }
}
