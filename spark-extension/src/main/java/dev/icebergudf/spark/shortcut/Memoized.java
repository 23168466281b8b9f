package dev.icebergudf.spark.shortcut;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.expression.CustomExpression;
import dev.icebergudf.spark.expression.JavaBlocks;
import dev.icebergudf.spark.shim.ConditionalShim;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.EmptyBlock$;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * An expression that is evaluated only for the values of its inputs that its task has not met. To
 * Spark it is conditional, so that no part of it is computed in advance.
 */
final class Memoized extends CustomExpression implements ConditionalShim {
  private final List<Expression> keys;
  private final Expression value;
  private final RowMemo.Spec spec;
  private transient @Nullable RowMemo memo;

  /** The keys are all the leaves that the value depends on. */
  Memoized(List<Expression> keys, Expression value, long maxBytes) {
    this(
        keys,
        value,
        new RowMemo.Spec(
            keys.stream().map(Expression::dataType).toList(), value.dataType(), maxBytes));
  }

  private Memoized(List<Expression> keys, Expression value, RowMemo.Spec spec) {
    super(Scala.seq(ImmutableList.<Expression>builder().addAll(keys).add(value).build()));
    this.keys = List.copyOf(keys);
    this.value = value;
    this.spec = spec;
  }

  Memoized within(long maxBytes) {
    return new Memoized(keys, value, maxBytes);
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    if (memo == null) {
      memo = spec.create();
    }
    if (!memo.isOn()) {
      return value.eval(input);
    }
    for (int i = 0; i < keys.size(); i++) {
      memo.setKey(i, false, keys.get(i).eval(input));
    }
    InternalRow found = memo.find();
    if (found != null) {
      return found.isNullAt(0) ? null : found.get(0, dataType());
    }
    Object result = value.eval(input);
    memo.keep(false, result);
    return result;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String state = declareMemo(context);
    Block setKeys = EmptyBlock$.MODULE$;
    for (int i = 0; i < keys.size(); i++) {
      ExprCode key = keys.get(i).genCode(context);
      setKeys =
          setKeys
              .$plus(key.code())
              .$plus(JavaBlocks.of(state + ".setKey(" + i + ", ?, ?);", key.isNull(), key.value()));
    }
    String found = context.freshName("found");
    Block code =
        JavaBlocks.of(
            """
            boolean ? = true;
            %1$s ? = %2$s;
            boolean %4$s = %3$s.isOn();
            InternalRow %5$s = null;
            if (%4$s) {
              ?
              %5$s = %3$s.find();
            }
            if (%5$s == null) {
              ?
              if (%4$s) %3$s.keep(?, ?);
            } else if (!%5$s.isNullAt(0)) {
              ? = false;
              ? = %6$s;
            }"""
                .formatted(
                    CodeGenerator.javaType(dataType()),
                    CodeGenerator.defaultValue(dataType(), false),
                    state,
                    context.freshName("isOn"),
                    found,
                    CodeGenerator.getValue(found, dataType(), "0")),
            result.isNull(),
            result.value(),
            setKeys,
            JavaBlocks.assign(result, value.genCode(context)),
            result.isNull(),
            result.value(),
            result.isNull(),
            result.value());
    return new ExprCode(code, result.isNull(), result.value());
  }

  /** The code of a call may be generated in several places, which all use one memo. */
  private String declareMemo(CodegenContext context) {
    int index = Iterables.indexOf(Scala.list(context.references()), each -> each == spec);
    if (index >= 0) {
      return "memo" + index;
    }
    String name = "memo" + context.references().size();
    String reference = context.addReferenceObj("memo", spec, RowMemo.Spec.class.getName());
    return context.addMutableState(
        RowMemo.class.getName(),
        name,
        field -> field + " = " + reference + ".create();",
        /* forceInline= */ true,
        /* useFreshName= */ false);
  }

  @Override
  public boolean stateful() {
    return true;
  }

  @Override
  public Seq<Expression> alwaysEvaluatedInputs() {
    return Scala.seq(keys);
  }

  @Override
  public ConditionalExpression withInputs(List<Expression> inputs) {
    return new Memoized(inputs, value, spec);
  }

  @Override
  protected List<Object> fields() {
    return List.of(children());
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new Memoized(
        Scala.<Expression>list(children).subList(0, keys.size()), children.last(), spec);
  }

  @Override
  public boolean nullable() {
    return value.nullable();
  }

  @Override
  public DataType dataType() {
    return value.dataType();
  }

  @Override
  public String sql() {
    return value.sql();
  }

  @Override
  public String toString() {
    return "memoized" + Scala.seq(keys).mkString("(", ", ", ")") + " { " + value + " }";
  }
}
