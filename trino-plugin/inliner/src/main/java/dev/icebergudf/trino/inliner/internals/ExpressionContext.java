package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.invoke;
import static dev.icebergudf.trino.inliner.internals.Members.method;

import io.trino.sql.analyzer.CorrelationSupport;
import io.trino.sql.analyzer.PatternRecognitionAnalysis.Navigation;
import io.trino.sql.analyzer.Scope;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** The context that the visitor of Trino's expression analyzer passes along. */
public record ExpressionContext(Object target) {
  private static final Field SCOPE = field(Internals.EXPRESSION_CONTEXT, "scope");
  private static final Field CORRELATION =
      field(Internals.EXPRESSION_CONTEXT, "correlationSupport");
  private static final Method IN_LAMBDA = method(Internals.EXPRESSION_CONTEXT, "isInLambda");
  private static final Method IN_PATTERN =
      method(Internals.EXPRESSION_CONTEXT, "isPatternRecognition");
  private static final Method PATTERN =
      method(Internals.EXPRESSION_CONTEXT, "getPatternRecognitionContext");
  private static final Method NAVIGATION = method(PATTERN.getReturnType(), "navigation");

  public Scope scope() {
    return get(SCOPE, target);
  }

  public boolean allowsCorrelation() {
    CorrelationSupport support = get(CORRELATION, target);
    return support == CorrelationSupport.ALLOWED;
  }

  public boolean isInLambda() {
    return (boolean) invoke(IN_LAMBDA, target);
  }

  public boolean isInRowPattern() {
    return (boolean) invoke(IN_PATTERN, target);
  }

  Navigation navigation() {
    return (Navigation) invoke(NAVIGATION, invoke(PATTERN, target));
  }
}
