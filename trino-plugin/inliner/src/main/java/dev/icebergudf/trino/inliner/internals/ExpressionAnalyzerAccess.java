package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.type;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.CorrelationSupport;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.PatternRecognitionAnalysis.PatternInputAnalysis;
import io.trino.sql.analyzer.PatternRecognitionAnalysis.ScalarInputDescriptor;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeRef;
import io.trino.sql.tree.Parameter;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The visitor of Trino's {@link ExpressionAnalyzer}, in which a call that we resolve is recorded.
 */
public record ExpressionAnalyzerAccess(
    ExpressionAnalyzer analyzer, AstVisitor<Type, Object> visitor) {
  private static final Function<Object, Caller> CALLER = Caller.readerOf(ExpressionAnalyzer.class);
  private static final Field MARKERS = field(ExpressionAnalyzer.class, "parameters");
  private static final Field STATEMENTS =
      field(ExpressionAnalyzer.class, "statementAnalyzerFactory");
  private static final Field COERCIONS = field(ExpressionAnalyzer.class, "expressionCoercions");
  private static final Field FUNCTIONS = field(ExpressionAnalyzer.class, "resolvedFunctions");
  private static final Optional<Field> ORDERS =
      TrinoRelease.ARGUMENT_ORDER_FIELD.map(name -> field(ExpressionAnalyzer.class, name));
  private static final Field SOURCES = field(ExpressionAnalyzer.class, "sourceFields");
  private static final Field PATTERN_INPUTS =
      field(Internals.EXPRESSION_VISITOR, "patternRecognitionInputs");

  public Caller caller() {
    return CALLER.apply(analyzer);
  }

  /** The values of a prepared statement's markers. */
  public Map<NodeRef<Parameter>, Expression> markers() {
    return get(MARKERS, analyzer);
  }

  /** The expression's type. Trino analyzes no node twice. */
  public Type analyze(Expression expression, ExpressionContext context) {
    return visitor.process(expression, context.target());
  }

  /**
   * What would analyze a subquery in a node's place. Throws Trino's error where none is allowed.
   */
  public StatementAnalyzerAccess subqueryAnalyzer(Node node) {
    BiFunction<Node, CorrelationSupport, Object> factory = get(STATEMENTS, analyzer);
    return new StatementAnalyzerAccess(factory.apply(node, CorrelationSupport.ALLOWED));
  }

  public void addCoercion(Expression argument, Type type) {
    Map<NodeRef<Expression>, Type> coercions = get(COERCIONS, analyzer);
    coercions.put(NodeRef.of(argument), type);
  }

  /** Records the function of a call, which is to get its arguments in the order of the call. */
  public Type setResolvedCall(FunctionCall call, ResolvedFunction function) {
    addFunction(call, function);
    ORDERS.ifPresent(
        field -> {
          Map<NodeRef<Expression>, List<Integer>> orders = get(field, analyzer);
          orders.put(
              NodeRef.of(call), IntStream.range(0, call.getArguments().size()).boxed().toList());
        });
    return analyzer.setExpressionType(call, function.signature().getReturnType());
  }

  /** Records that a function runs, which event listeners are told. */
  public void addFunction(Node node, ResolvedFunction function) {
    Map<NodeRef<Node>, ResolvedFunction> functions = get(FUNCTIONS, analyzer);
    functions.put(NodeRef.of(node), function);
  }

  /** Records, for the lineage of columns, that the expression's value comes from a field. */
  public void addSource(io.trino.sql.analyzer.Field source) {
    List<io.trino.sql.analyzer.Field> sources = get(SOURCES, analyzer);
    sources.add(source);
  }

  /** Has a row pattern read a node's value from its input, as it reads a subquery's. */
  public void addPatternInput(Expression node, ExpressionContext context) {
    List<PatternInputAnalysis> inputs = get(PATTERN_INPUTS, visitor);
    inputs.add(
        new PatternInputAnalysis(
            node, new ScalarInputDescriptor(Optional.empty(), context.navigation())));
  }
}
