package dev.icebergudf.spark.expression;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.EmptyBlock$;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.catalyst.expressions.objects.LambdaVariable;
import org.apache.spark.sql.types.DataTypes;

/** Generates the code of one {@link BoundScalar}. Each bound value lives in a {@link Slot}. */
final class BindingCode {
  /**
   * Generated code has no closures, so a value that is computed on demand has its code at each use.
   */
  private static final int MAX_REPEATED_NODES = 1_000;

  private final CodegenContext context;
  private final Map<ArgumentVariable, Expression> arguments = new HashMap<>();
  private final Multiset<Expression> costlyParts = HashMultiset.create();
  private final Map<Expression, Expression> sharedParts = new HashMap<>();
  private Block prologue = EmptyBlock$.MODULE$;

  BindingCode(CodegenContext context) {
    this.context = context;
  }

  static boolean isTooLongToRepeat(Expression value, int uses) {
    return uses * length(value) > MAX_REPEATED_NODES;
  }

  /** The number of nodes that code is generated for. */
  private static long length(Expression node) {
    if (node instanceof Slot slot) {
      return slot.length();
    }
    long length = 1;
    for (int i = 0; i < node.children().size(); i++) {
      boolean isRepeated =
          node instanceof BoundScalar call && i < call.variables().size() && !call.isEager(i);
      length += length(node.children().apply(i)) * (isRepeated ? ((BoundScalar) node).uses(i) : 1);
    }
    return length;
  }

  ExprCode of(BoundScalar call) {
    for (int i = 0; i < call.variables().size(); i++) {
      Expression argument = call.arguments().get(i);
      arguments.put(
          call.variables().get(i),
          call.isEager(i) ? computeNow(argument) : computeOnDemand(argument));
    }
    Expression body = BoundScalar.substitute(call.body(), arguments);
    findCostlyParts(body);
    ExprCode value = shareParts(body).genCode(context);
    return new ExprCode(prologue.$plus(value.code()), value.isNull(), value.value());
  }

  /**
   * Spark shares the repeated parts of an expression that is written out, but cannot look in here.
   */
  private void findCostlyParts(Expression node) {
    boolean isCostly = node.children().nonEmpty() && node.deterministic() && !Costs.isCheap(node);
    if ((!isCostly || costlyParts.add(node.canonicalized(), 1) == 0) && !bindsVariables(node)) {
      Scala.list(node.children()).forEach(this::findCostlyParts);
    }
  }

  private Expression shareParts(Expression node) {
    if (node.children().isEmpty() || costlyParts.count(node.canonicalized()) < 2) {
      return shareChildren(node);
    }
    Expression shared = sharedParts.get(node.canonicalized());
    if (shared == null) {
      shared = computeOnDemand(shareChildren(node));
      sharedParts.put(node.canonicalized(), shared);
    }
    return shared;
  }

  private Expression shareChildren(Expression node) {
    return bindsVariables(node) ? node : node.mapChildren(this::shareParts);
  }

  /** A part below such a node may have several values on one row. */
  private static boolean bindsVariables(Expression node) {
    return node instanceof BoundScalar || node.children().exists(LambdaVariable.class::isInstance);
  }

  private Expression computeNow(Expression value) {
    Slot slot = Slot.of(value, context);
    prologue = prologue.$plus(slot.assign(value.genCode(context)));
    return slot;
  }

  private Expression computeOnDemand(Expression value) {
    Slot slot = Slot.of(value, context);
    JavaCode isKnown = Slot.newField(DataTypes.BooleanType, context).value();
    prologue = prologue.$plus(JavaBlocks.of("? = false;", isKnown));
    return slot.filledBy(
        () ->
            JavaBlocks.of(
                "if (!?) {\n?\n? = true;\n}",
                isKnown,
                slot.assign(value.genCode(context)),
                isKnown),
        length(value));
  }
}
