package dev.icebergudf.trino.inliner.table;

import static io.trino.spi.StandardErrorCode.EXPRESSION_NOT_CONSTANT;
import static io.trino.spi.StandardErrorCode.INVALID_COPARTITIONING;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static io.trino.spi.security.AccessDeniedException.denyExecuteFunction;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;
import static java.util.Objects.requireNonNull;

import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.ParameterValues;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.bridge.Caller;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.internals.StatementAnalyzerAccess;
import dev.icebergudf.trino.inliner.ir.Casts;
import io.trino.metadata.FunctionResolver;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.type.RowType;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Analysis.TableFunctionInvocationAnalysis;
import io.trino.sql.analyzer.Field;
import io.trino.sql.analyzer.RelationId;
import io.trino.sql.analyzer.RelationType;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.TableFunctionArgument;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes one call of a table function, much as Trino analyzes a view with the caller's rights.
 */
public final class TableFunctionAnalyzer {
  private static final SqlParser PARSER = new SqlParser();

  /** Trino wants a transaction with each call, but the body's tables have their own. */
  private enum NoTransaction implements ConnectorTransactionHandle {
    INSTANCE
  }

  private final StatementAnalyzerAccess analyzer;
  private final Caller caller;
  private final Analysis analysis;
  private final TableFunctionInvocation call;
  private final Scope callScope;

  public TableFunctionAnalyzer(
      Object analyzer, Object visitor, TableFunctionInvocation call, Optional<Scope> scope) {
    this.analyzer = new StatementAnalyzerAccess(analyzer);
    this.caller = Caller.of(this.analyzer);
    this.analysis = this.analyzer.analysis();
    this.call = call;
    this.callScope = StatementAnalyzerAccess.createScope(visitor, scope);
  }

  /** The scope of the call's columns, or null if the call is for Trino to analyze. */
  public @Nullable Scope analyze() {
    boolean denied = false;
    for (CatalogSchemaFunctionName name :
        FunctionResolver.toPath(caller.session(), call.getName(), caller.accessControl())) {
      if (CalleeLookup.isInFunctionCatalog(caller, name)) {
        Optional<Callee> function = CalleeLookup.find(caller, name);
        if (function.isPresent() && caller.canExecute(name)) {
          return expand(name, function.get());
        }
        denied |= function.isPresent();
      } else if (isForTrino(name)) {
        refuseHiddenParameters();
        return null;
      }
    }
    if (denied) {
      denyExecuteFunction(call.getName().toString());
    }
    return null;
  }

  /** Whether Trino's search of the path ends at this name, with a function or with an error. */
  private boolean isForTrino(CatalogSchemaFunctionName name) {
    return caller
        .metadata()
        .getCatalogHandle(caller.session(), name.catalogName())
        .map(handle -> analyzer.tableFunctions().resolve(handle, name.schemaFunctionName()))
        .map(Optional::isPresent)
        .orElse(true);
  }

  /** Trino evaluates its own functions' arguments with no scope, where a parameter would win. */
  private void refuseHiddenParameters() {
    BodyFrame frame = BodyFrame.of(caller.session());
    for (TableFunctionArgument argument : call.getArguments()) {
      if (frame != null
          && argument.getValue() instanceof Expression value
          && frame.parameters().areHiddenIn(callScope, value)) {
        throw semanticException(
            EXPRESSION_NOT_CONSTANT,
            argument,
            "An argument of table function %s cannot depend on a column",
            call.getName());
      }
    }
  }

  private Scope expand(CatalogSchemaFunctionName name, Callee function) {
    if (!call.getCopartitioning().isEmpty()) {
      throw semanticException(
          INVALID_COPARTITIONING, call, "Table function %s takes no tables", call.getName());
    }
    TableArguments arguments = new TableArguments(caller, analysis, callScope, call);
    Map.Entry<FunctionMetadata, List<Integer>> pick =
        function.pickTableFunction(arguments.names(), arguments.types());
    Callee callee = requireNonNull(CalleeLookup.of(pick.getKey().getFunctionId()));
    String sql = callee.sql();
    List<Field> columns =
        ((RowType) callee.returnType())
            .getFields().stream()
                .map(field -> Field.newUnqualified(field.getName(), field.getType()))
                .toList();

    Optional<Query> body =
        arguments
            .evaluate(callee.parameterTypes(), pick.getValue())
            .filter(values -> !(callee.returnsNullOnNullInput() && hasNull(values)))
            .map(values -> ParameterValues.of(callee, values))
            .map(
                parameters ->
                    BodyFrame.enter(
                        caller, callee, parameters, frame -> analyzeBody(frame, sql, columns)));

    ResolvedFunction resolved = CalleeLookup.resolved(caller, name, pick.getKey());
    analysis.addResolvedFunction(call, resolved, caller.session().getUser());
    analysis.setTableFunctionAnalysis(
        call,
        new TableFunctionInvocationAnalysis(
            resolved.catalogHandle(),
            name.functionName(),
            Map.of(),
            List.of(),
            Map.of(),
            List.of(),
            columns.size(),
            new TableBody(body),
            NoTransaction.INSTANCE));
    Scope scope =
        Scope.builder()
            .like(callScope)
            .withRelationType(RelationId.of(call), new RelationType(columns))
            .build();
    analysis.setScope(call, scope);
    return scope;
  }

  /** Parses anew for each call, since an analysis knows nodes by their identity. */
  private Query analyzeBody(BodyFrame frame, String sql, List<Field> declared) {
    Query query = (Query) PARSER.createStatement(sql);
    Scope scope = analyzer.analyze(frame.caller().session(), query, frame.parameters().scope());
    frame.parameters().recordIn(analysis);

    List<Field> actual = List.copyOf(scope.getRelationType().getVisibleFields());
    if (actual.size() != declared.size()) {
      throw new TrinoException(
          TYPE_MISMATCH,
          "The query has %s columns, but %s are declared"
              .formatted(actual.size(), declared.size()));
    }
    for (int i = 0; i < declared.size(); i++) {
      Field column = declared.get(i);
      Casts.check(
          caller.plannerContext(),
          "Column " + column.getName().orElseThrow(),
          actual.get(i).getType(),
          column.getType());
      analysis.addSourceColumns(column, analysis.getSourceColumns(actual.get(i)));
    }
    return query;
  }

  private static boolean hasNull(List<Constant> values) {
    return values.stream().anyMatch(constant -> constant.value() == null);
  }
}
