package dev.icebergudf.trino.inliner.weave;

import com.google.common.collect.Iterables;
import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.ConstantParameters;
import dev.icebergudf.trino.inliner.internals.ExpressionAnalyzerAccess;
import dev.icebergudf.trino.inliner.internals.ExpressionContext;
import dev.icebergudf.trino.inliner.internals.ShowQueriesAccess;
import dev.icebergudf.trino.inliner.internals.StatementAnalyzerAccess;
import dev.icebergudf.trino.inliner.scalar.ScalarCallAnalyzer;
import dev.icebergudf.trino.inliner.statement.ShowStatements;
import dev.icebergudf.trino.inliner.table.TableAliases;
import dev.icebergudf.trino.inliner.table.TableCallAnalyzer;
import dev.icebergudf.trino.inliner.table.TableJoins;
import io.trino.Session;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.ShowCreate;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import net.bytebuddy.asm.Advice.AllArguments;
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
 * The code that Byte Buddy copies into the methods of Trino's analyzer. It runs as part of those
 * classes, so it can use only what is public. Where a piece on entry gives a result other than
 * null, that replaces the method's own.
 */
final class AnalyzerAdvice {
  private AnalyzerAdvice() {}

  /** In a body, {@code ns.f()} is in the function's catalog, and not the catalog of its tables. */
  interface FunctionPath {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(@Argument(0) Session session, @Argument(1) QualifiedName name) {
      BodyFrame frame = BodyFrame.of(session);
      return frame == null ? null : frame.functionPath(name);
    }
  }

  interface ScalarCall {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("this$0") ExpressionAnalyzer analyzer,
        @This AstVisitor<Type, Object> visitor,
        @Argument(0) FunctionCall call,
        @Argument(1) Object context) {
      return new ScalarCallAnalyzer(
              new ExpressionAnalyzerAccess(analyzer, visitor), call, new ExpressionContext(context))
          .analyze();
    }
  }

  /** As {@link ScalarCall}, in a Trino that must first find that it is not a call of a method. */
  interface ScalarCallAfterMethods {
    @OnMethodExit
    static void exit(
        @FieldValue("this$0") ExpressionAnalyzer analyzer,
        @This AstVisitor<Type, Object> visitor,
        @Argument(0) FunctionCall call,
        @Argument(1) Object context,
        @Return(readOnly = false) Optional<Type> type) {
      if (type.isEmpty()) {
        type =
            Optional.ofNullable(
                new ScalarCallAnalyzer(
                        new ExpressionAnalyzerAccess(analyzer, visitor),
                        call,
                        new ExpressionContext(context))
                    .analyze());
      }
    }
  }

  interface TableCall {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("this$0") Object analyzer,
        @This Object visitor,
        @Argument(0) TableFunctionInvocation call,
        @Argument(1) Optional<Scope> scope) {
      return new TableCallAnalyzer(
              new StatementAnalyzerAccess(analyzer),
              call,
              StatementAnalyzerAccess.createScope(visitor, scope))
          .analyze();
    }
  }

  interface NoteJoin {
    @OnMethodEnter
    static void enter(@FieldValue("this$0") Object analyzer, @Argument(0) Join join) {
      TableJoins.note(new StatementAnalyzerAccess(analyzer).analysis(), join);
    }
  }

  interface AliasLineage {
    @OnMethodExit
    static void exit(
        @FieldValue("this$0") Object analyzer,
        @Argument(0) AliasedRelation alias,
        @Return Scope scope) {
      TableAliases.keepLineage(new StatementAnalyzerAccess(analyzer).analysis(), alias, scope);
    }
  }

  /** Gives its type to a name that is a parameter of the body being analyzed. */
  interface ParameterName {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("this$0") ExpressionAnalyzer analyzer,
        @Argument(0) Expression name,
        @Argument(1) Object context) {
      BodyFrame frame = BodyFrame.current();
      Type type =
          frame == null ? null : frame.parameters().resolve(new ExpressionContext(context), name);
      return type == null ? null : analyzer.setExpressionType(name, type);
    }
  }

  interface EvaluateConstant {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Constant enter(
        @Argument(0) Expression expression,
        @Argument(1) Type type,
        @AllArguments Object[] arguments) {
      // The session's position differs between releases.
      return ConstantParameters.evaluate(
          expression,
          type,
          Iterables.filter(Arrays.asList(arguments), Session.class).iterator().next());
    }

    @OnMethodExit
    static void exit(
        @Enter @Nullable Constant constant, @Return(readOnly = false) @Nullable Object value) {
      if (constant != null) {
        value = constant.value();
      }
    }
  }

  interface ListFunctions {
    @OnMethodExit
    static void exit(
        @This Object visitor,
        @Argument(0) CatalogSchemaName schema,
        @Return(readOnly = false) Collection<FunctionMetadata> functions) {
      functions =
          new ShowStatements(new ShowQueriesAccess(visitor)).listFunctions(schema, functions);
    }
  }

  interface ShowCreateFunction {
    @OnMethodEnter
    static void enter(
        @This Object visitor, @Argument(value = 0, readOnly = false) ShowCreate statement) {
      statement = new ShowStatements(new ShowQueriesAccess(visitor)).inFunctionCatalog(statement);
    }
  }
}
