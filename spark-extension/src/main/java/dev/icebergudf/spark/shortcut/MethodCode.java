package dev.icebergudf.spark.shortcut;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.MapMaker;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.JavaBlocks;
import dev.icebergudf.spark.expression.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionEquals;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.EmptyBlock$;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.GlobalValue;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.catalyst.expressions.codegen.LiteralValue;
import org.apache.spark.sql.catalyst.expressions.codegen.SubExprEliminationState;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.types.AtomicType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Generates the method of an {@link Outlined} expression, and its call. Expressions that differ
 * only in their inputs share a method, so the JIT compiles a body once for all its calls.
 *
 * <p>A short expression takes its inputs as parameters. A long one takes them in fields, after
 * which Spark splits it as it does outside a stage.
 */
final class MethodCode {
  /** Spark splits only code that reads a row. It passes this one on, and nothing reads it. */
  private static final String ROW = "unusedRow";

  /** The JVM allows a method 255 words of parameters, of which an input takes up to three. */
  private static final int MAX_PARAMETERS = 80;

  private static final Map<CodegenContext, Map<Template, Method>> SHARED =
      new MapMaker().weakKeys().makeMap();

  /** The origins keep apart equal expressions whose errors would quote different SQL. */
  private record Template(Expression body, List<Origin> origins) {}

  /** The fields take the inputs, if the method has no parameters. */
  private record Method(String name, List<Slot> fields, Slot output) {}

  private final Expression value;
  private final List<Expression> arguments;
  private final CodegenContext context;
  private final Map<Expression, Slot> parameters = new LinkedHashMap<>();

  MethodCode(Expression value, List<Expression> arguments, CodegenContext context) {
    this.value = value;
    this.arguments = arguments;
    this.context = context;
  }

  /** Outside a whole stage, Spark splits long code by itself. */
  static boolean isNeeded(CodegenContext context) {
    return context.currentVars() != null || ROW.equals(context.INPUT_ROW());
  }

  ExprCode call(ExprCode result) {
    boolean isShared = mayShare(value);
    Expression body = Trees.replace(value, this::isInput, input -> inBody(input, isShared));
    Method method = isShared ? shared(body) : define(body);
    Block code = invocation(method);
    ExprCode output = method.output().genCode(context);
    if (!isShared) {
      return new ExprCode(code, output.isNull(), output.value());
    }
    Block copy =
        JavaBlocks.of(
            "boolean ? = ?;\n" + CodeGenerator.javaType(value.dataType()) + " ? = ?;",
            result.isNull(),
            output.isNull(),
            result.value(),
            output.value());
    return new ExprCode(code.$plus(copy), result.isNull(), result.value());
  }

  private Block invocation(Method method) {
    Block code = EmptyBlock$.MODULE$;
    List<JavaCode> passed = new ArrayList<>();
    Iterator<Slot> fields = method.fields().iterator();
    for (Expression input : parameters.keySet()) {
      ExprCode source = input.genCode(context);
      if (fields.hasNext()) {
        code = code.$plus(fields.next().assign(source));
      } else {
        code = code.$plus(source.code());
        passed.addAll(List.of(source.isNull(), source.value()));
      }
    }
    String list = passed.stream().map(any -> "?").collect(joining(", ", "(", ");"));
    return code.$plus(JavaBlocks.of(method.name() + list, passed.toArray(JavaCode[]::new)));
  }

  /** A column, an input of the calling method, an argument or a common subexpression. */
  private boolean isInput(Expression node) {
    return node instanceof BoundReference
        || node instanceof Slot
        || arguments.contains(node)
        || context.subExprEliminationExprs().contains(new ExpressionEquals(node));
  }

  /** A method with one caller reads in place a common subexpression that is in fields. */
  private Slot inBody(Expression input, boolean isShared) {
    Option<SubExprEliminationState> common =
        context.subExprEliminationExprs().get(new ExpressionEquals(input));
    if (!isShared && common.exists(state -> isInFields(state.eval()))) {
      return Slot.over(input, common.get().eval());
    }
    return parameters.computeIfAbsent(input, this::parameter);
  }

  private static boolean isInFields(ExprCode code) {
    return code.value() instanceof GlobalValue
        && (code.isNull() instanceof GlobalValue || code.isNull() instanceof LiteralValue);
  }

  private Slot parameter(Expression input) {
    String name = "input" + parameters.size();
    return Slot.over(
        input,
        new ExprCode(
            EmptyBlock$.MODULE$,
            JavaCode.isNullVariable(name + "IsNull"),
            JavaCode.variable(name, input.dataType())));
  }

  private Method shared(Expression body) {
    Map<Template, Method> methods = SHARED.computeIfAbsent(context, any -> new HashMap<>());
    Template template = new Template(body, origins(body).toList());
    Method method = methods.get(template);
    if (method == null) {
      method = define(body);
      methods.put(template, method);
    }
    return method;
  }

  /** The code for a nested value may write it into a buffer that its next run overwrites. */
  private boolean mayShare(Expression node) {
    return isInput(node)
        || (node.deterministic()
            && node.dataType() instanceof AtomicType
            && !(node instanceof Outlined || node instanceof UserDefinedExpression)
            && node.children().forall(this::mayShare));
  }

  private static Stream<Origin> origins(Expression node) {
    Stream<Origin> below = Scala.list(node.children()).stream().flatMap(MethodCode::origins);
    boolean mayFail = node.children().nonEmpty() && !(node instanceof BoundScalar);
    return mayFail ? Stream.concat(Stream.of(node.origin()), below) : below;
  }

  private Method define(Expression body) {
    String name = context.freshName("outlined");
    Slot output = Slot.of(body, context);
    if (Outliner.fitsOneMethod(body) && parameters.size() <= MAX_PARAMETERS) {
      String declared = parameters.values().stream().map(Slot::declaration).collect(joining(", "));
      Block code = output.assign(generate(body, Scala.emptySeq(), null));
      return new Method(add(name, declared, code.toString()), List.of(), output);
    }
    Map<Expression, Slot> fields = new LinkedHashMap<>();
    parameters.values().forEach(parameter -> fields.put(parameter, Slot.of(parameter, context)));
    Expression overFields =
        Trees.replace(
            body,
            Slot.class::isInstance,
            slot -> Objects.<Expression>requireNonNullElse(fields.get(slot), slot));
    Block code = output.assign(generate(overFields, null, ROW));
    return new Method(
        add(name, "", "InternalRow " + ROW + " = null;\n" + code),
        List.copyOf(fields.values()),
        output);
  }

  private String add(String name, String declared, String code) {
    return context.addNewFunction(
        name, "private void %s(%s) {\n%s\n}".formatted(name, declared, code), false);
  }

  private ExprCode generate(
      Expression body, @Nullable Seq<ExprCode> columns, @Nullable String row) {
    Seq<ExprCode> callersColumns =
        context.currentVars() == null ? null : context.currentVars().toList();
    String callersRow = context.INPUT_ROW();
    context.currentVars_$eq(columns);
    context.INPUT_ROW_$eq(row);
    try {
      return body.genCode(context);
    } finally {
      context.currentVars_$eq(callersColumns);
      context.INPUT_ROW_$eq(callersRow);
    }
  }
}
