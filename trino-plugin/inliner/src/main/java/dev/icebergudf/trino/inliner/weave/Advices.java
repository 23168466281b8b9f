package dev.icebergudf.trino.inliner.weave;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.trino.Session;
import io.trino.metadata.LanguageFunctionManager;
import io.trino.metadata.ResolvedFunction;
import io.trino.security.AccessControl;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.Optional;
import net.bytebuddy.asm.Advice.Argument;
import net.bytebuddy.asm.Advice.Enter;
import net.bytebuddy.asm.Advice.FieldValue;
import net.bytebuddy.asm.Advice.OnMethodEnter;
import net.bytebuddy.asm.Advice.OnMethodExit;
import net.bytebuddy.asm.Advice.OnNonDefaultValue;
import net.bytebuddy.asm.Advice.Return;
import net.bytebuddy.asm.Advice.This;
import org.jspecify.annotations.Nullable;

/**
 * The code that Byte Buddy copies into the engine's methods. Each piece only hands the method's
 * state to {@link Hooks}. Where a piece runs on entry, a result other than null replaces the
 * method's own.
 */
final class Advices {
  private Advices() {}

  interface ReturnReplacement {
    @OnMethodExit
    static void exit(
        @Enter @Nullable Object replacement,
        @Return(readOnly = false, typing = DYNAMIC) Object result) {
      if (replacement != null) {
        result = replacement;
      }
    }
  }

  interface FunctionPath {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(@Argument(0) Session session, @Argument(1) QualifiedName name) {
      return Hooks.functionPath(session, name);
    }
  }

  interface ResolveScalar {
    @OnMethodExit
    static void exit(
        @FieldValue("languageFunctionManager") LanguageFunctionManager routines,
        @Argument(0) Session session,
        @Argument(3) AccessControl accessControl,
        @Return(readOnly = false) ResolvedFunction function) {
      function = Hooks.resolveScalar(routines, session, accessControl, function);
    }
  }

  interface AnalyzeNamedCall {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("this$0") ExpressionAnalyzer analyzer,
        @This AstVisitor<Type, Object> visitor,
        @Argument(0) FunctionCall call,
        @Argument(1) Object context) {
      return Hooks.analyzeNamedCall(analyzer, visitor, call, context);
    }
  }

  interface TranslateScalar {
    @OnMethodExit
    static void exit(
        @FieldValue("analysis") Analysis analysis,
        @FieldValue("plannerContext") PlannerContext plannerContext,
        @FieldValue("session") Session session,
        @FieldValue("scope") Scope scope,
        @FieldValue("symbolAllocator") SymbolAllocator symbols,
        @Return(readOnly = false) io.trino.sql.ir.Expression call) {
      call = Hooks.translateScalar(analysis, plannerContext, session, scope, symbols, call);
    }
  }

  interface AnalyzeTableFunction {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("this$0") Object analyzer,
        @This Object visitor,
        @Argument(0) TableFunctionInvocation call,
        @Argument(1) Optional<Scope> scope) {
      return Hooks.analyzeTableFunction(analyzer, visitor, call, scope);
    }
  }

  interface PlanTableFunction {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("analysis") Analysis analysis,
        @This AstVisitor<?, Void> planner,
        @Argument(0) TableFunctionInvocation call) {
      return Hooks.planTableFunction(analysis, planner, call);
    }
  }

  interface AnalyzeParameter {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("this$0") ExpressionAnalyzer analyzer,
        @Argument(0) Expression name,
        @Argument(1) Object context) {
      return Hooks.analyzeParameter(analyzer, name, context);
    }
  }

  interface TranslateParameter {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("analysis") Analysis analysis, @Argument(0) Expression name) {
      return Hooks.translateParameter(analysis, name);
    }
  }

  interface CompareParameter {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("analysis") Analysis analysis,
        @Argument(0) Node left,
        @Argument(1) Node right) {
      return Hooks.isParameter(analysis, left) == Hooks.isParameter(analysis, right) ? null : false;
    }
  }

  interface EvaluateConstant {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Constant enter(
        @Argument(0) Expression expression, @Argument(1) Type type, @Argument(4) Session session) {
      return Hooks.evaluateConstant(expression, type, session);
    }

    @OnMethodExit
    static void exit(
        @Enter @Nullable Constant constant, @Return(readOnly = false) @Nullable Object value) {
      if (constant != null) {
        value = constant.value();
      }
    }
  }

  interface PlanRefresh {
    @OnMethodEnter
    static void enter(@FieldValue("session") Session session, @Argument(0) Analysis analysis) {
      Hooks.planRefresh(session, analysis);
    }
  }
}
