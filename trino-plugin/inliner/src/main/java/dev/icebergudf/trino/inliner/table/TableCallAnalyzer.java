package dev.icebergudf.trino.inliner.table;

import static io.trino.spi.StandardErrorCode.EXPRESSION_NOT_CONSTANT;
import static io.trino.spi.StandardErrorCode.INVALID_COPARTITIONING;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.sql.analyzer.ExpressionTreeUtils.extractLocation;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;

import com.google.common.base.Suppliers;
import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.Literals;
import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.QueryCallAnalyzer;
import dev.icebergudf.trino.inliner.body.QueryCalls;
import dev.icebergudf.trino.inliner.body.Trees;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.bridge.FunctionCatalogs;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.contract.Pick;
import dev.icebergudf.trino.inliner.internals.Caller;
import dev.icebergudf.trino.inliner.internals.StatementAnalyzerAccess;
import dev.icebergudf.trino.inliner.ir.CallCoercions;
import dev.icebergudf.trino.inliner.ir.Casts;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionKind;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Field;
import io.trino.sql.analyzer.RelationId;
import io.trino.sql.analyzer.RelationType;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.Parameter;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.TableFunctionArgument;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes one call of a table function, much as Trino analyzes a view with the caller's rights.
 */
public final class TableCallAnalyzer implements CalleeLookup.Search {
  private static final SqlParser PARSER = new SqlParser();

  private final StatementAnalyzerAccess analyzer;
  private final Caller caller;
  private final Analysis analysis;
  private final TableFunctionInvocation call;
  private final Scope callScope;
  private final Supplier<Optional<Join>> lateralJoin;
  private final Supplier<List<Type>> types = Suppliers.memoize(this::analyzeArguments);

  /** Takes an empty scope at the call's place. */
  public TableCallAnalyzer(
      StatementAnalyzerAccess analyzer, TableFunctionInvocation call, Scope callScope) {
    this.analyzer = analyzer;
    this.caller = analyzer.caller();
    this.analysis = analyzer.analysis();
    this.call = call;
    this.callScope = callScope;
    this.lateralJoin = Suppliers.memoize(() -> TableJoins.lateralJoin(analysis, call, callScope));
  }

  /** The scope of the call's columns, or null if the call is for Trino to analyze. */
  public @Nullable Scope analyze() {
    Pick pick = CalleeLookup.find(caller, call.getName(), this);
    if (pick == null) {
      refuseHiddenParameters();
      return null;
    }
    Callee callee = pick.callee();
    CallCoercions coercions = CallCoercions.of(pick);
    Expansion expansion = BodyFrame.expansionOf(callee);
    lateralJoin.get().ifPresent(join -> TableJoins.check(join, expansion));
    List<Field> columns =
        ((RowType) callee.returnType())
            .getFields().stream()
                .map(field -> Field.newUnqualified(field.getName(), field.getType()))
                .toList();

    QueryCallAnalyzer steps = new QueryCallAnalyzer(caller, analysis, callee, coercions, expansion);
    List<ParameterSlot> slots =
        IntStream.range(0, coercions.positions().size())
            .mapToObj(parameter -> slot(steps, coercions, parameter))
            .toList();
    QueryCall.Place place =
        lateralJoin.get().isPresent() ? QueryCall.Place.LATERAL_JOIN : QueryCall.Place.FROM;
    QueryCall analyzed =
        steps.analyze(
            call, argumentScope(), place, slots, (frame, sql) -> analyzeBody(frame, sql, columns));
    analysis.addResolvedFunction(
        call, steps.resolved(analyzed, FunctionKind.TABLE), caller.session().getUser());

    QueryCalls.addTo(analysis).keepIn(analysis, call, columns.size());
    Scope scope =
        Scope.builder()
            .like(callScope)
            .withRelationType(RelationId.of(call), new RelationType(columns))
            .build();
    analysis.setScope(call, scope);
    return scope;
  }

  /**
   * Trino's search of the path ends at its first table function, or at a catalog that is missing.
   */
  @Override
  public CalleeLookup.Other other(CatalogSchemaFunctionName name, boolean last) {
    CatalogSchemaName schema = TrinoRelease.schemaOf(name);
    boolean ends =
        caller
            .metadata()
            .getCatalogHandle(caller.session(), schema.getCatalogName())
            .map(
                catalog ->
                    analyzer
                        .tableFunctions()
                        .resolve(
                            catalog,
                            new SchemaFunctionName(
                                schema.getSchemaName(), call.getName().getSuffix()))
                        .isPresent())
            // Trino reports a missing catalog, unless its name stands for a function catalog.
            .orElseGet(() -> FunctionCatalogs.beside(schema).isEmpty());
    return ends ? CalleeLookup.Other.MATCH : CalleeLookup.Other.NOTHING;
  }

  @Override
  public Pick pick(Callee function) {
    Literals literals = new Literals(analysis.getParameters());
    List<Type> analyzed = types.get();
    return function.pick(
        FunctionKind.TABLE,
        call.getArguments().stream()
            .map(argument -> argument.getName().map(Identifier::getValue))
            .toList(),
        analyzed,
        call.getArguments().stream()
            .map(argument -> literals.valueOf((Expression) argument.getValue()))
            .toList());
  }

  private List<Type> analyzeArguments() {
    if (!call.getCopartitioning().isEmpty()) {
      throw semanticException(
          INVALID_COPARTITIONING, call, "Table function %s takes no tables", call.getName());
    }
    return call.getArguments().stream()
        .map(argument -> naming(argument, () -> analyzeArgument(argument)))
        .toList();
  }

  private Type analyzeArgument(TableFunctionArgument argument) {
    if (!(argument.getValue() instanceof Expression value)) {
      throw semanticException(
          INVALID_FUNCTION_ARGUMENT, argument, "expected a value, not a table or a descriptor");
    }
    Type type = analyzer.analyze(caller, value, argumentScope(), analyzer.correlation(), call);
    Trees.checkScalar(analysis, value);
    return type;
  }

  private Scope argumentScope() {
    return lateralJoin.get().map(join -> analysis.getScope(join.getLeft())).orElse(callScope);
  }

  /**
   * An argument that reads no column and no table is evaluated here, once, even if it is volatile.
   */
  private ParameterSlot slot(QueryCallAnalyzer steps, CallCoercions coercions, int parameter) {
    TableFunctionArgument argument = call.getArguments().get(coercions.positions().get(parameter));
    Expression value = (Expression) argument.getValue();
    if (analysis.isDescribe() && value instanceof Parameter) {
      analysis.addCoercion(value, coercions.declared().get(parameter).type());
    }
    return new ParameterSlot(
        value,
        naming(
            argument,
            () ->
                steps
                    .asConstant(value, argumentScope())
                    .map(constant -> steps.evaluate(parameter, constant))));
  }

  private QueryCall.Body analyzeBody(BodyFrame frame, String sql, List<Field> declared) {
    Query query = (Query) PARSER.createStatement(sql);
    Scope scope = analyzer.analyze(frame.caller(), query, frame.parameters().scope());

    List<Field> actual = List.copyOf(scope.getRelationType().getVisibleFields());
    if (actual.size() != declared.size()) {
      return new QueryCall.Body(query, scope); // The check of its columns refuses it.
    }
    for (int i = 0; i < declared.size(); i++) {
      Field column = declared.get(i);
      Casts.check(
          caller.plannerContext(), actual.get(i).getType(), frame.callee().declaredResult(i));
      analysis.addSourceColumns(column, analysis.getSourceColumns(actual.get(i)));
    }
    return new QueryCall.Body(query, scope);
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

  private <T> T naming(TableFunctionArgument argument, Supplier<T> step) {
    try {
      return step.get();
    } catch (TrinoException e) {
      throw new TrinoException(
          e::getErrorCode,
          extractLocation(argument),
          "Invalid argument for table function %s: %s".formatted(call.getName(), e.getRawMessage()),
          e);
    }
  }
}
