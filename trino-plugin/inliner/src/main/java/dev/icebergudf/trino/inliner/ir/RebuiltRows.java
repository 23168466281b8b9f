package dev.icebergudf.trino.inliner.ir;

import static io.trino.sql.ir.IrExpressions.ifExpression;
import static io.trino.sql.ir.IrExpressions.isConstantNull;

import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Cast;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.IsNull;
import io.trino.sql.ir.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A row with converted fields, as {@code IF(row IS NULL, NULL, ROW(<fields>))}. */
final class RebuiltRows {
  private RebuiltRows() {}

  static Expression of(Expression row, List<Expression> fields) {
    Row result = new Row(fields);
    return ifExpression(new IsNull(row), new Constant(result.type(), null), result);
  }

  /** The row that an expression of this form is null with. */
  static Optional<Expression> source(Expression expression) {
    return expression instanceof Case choice
            && choice.type() instanceof RowType
            && choice.whenClauses().size() == 1
            && choice.whenClauses().getFirst().getOperand() instanceof IsNull test
            && isConstantNull(choice.whenClauses().getFirst().getResult())
        ? Optional.of(test.value())
        : Optional.empty();
  }

  /**
   * A field of a rebuilt row without the rest, which Trino does not see through.
   *
   * <pre>
   * CAST(IF(r IS NULL, NULL, ROW(r[1], f(r[2]))) AS row(...))[2]  =&gt;  f(r[2])
   * </pre>
   *
   * @param strip takes away any {@code f} that gives null for null
   */
  static Optional<Expression> field(FieldReference reference, UnaryOperator<Expression> strip) {
    if (!(withoutCasts(reference.base(), reference) instanceof Case choice)
        || !(withoutCasts(choice.defaultValue(), reference) instanceof Row fields)) {
      return Optional.empty();
    }
    Expression field = fields.items().get(reference.field());
    return source(choice).filter(row -> isPartOf(strip.apply(field), row)).map(row -> field);
  }

  /** A row without the casts that leave one of its fields as it is. */
  private static Expression withoutCasts(Expression row, FieldReference reference) {
    if (row instanceof Cast cast && cast.expression().type() instanceof RowType from) {
      Type field = from.getTypeParameters().get(reference.field());
      return field.equals(reference.type()) ? withoutCasts(cast.expression(), reference) : row;
    }
    return row;
  }

  /** Whether a value is null wherever a row is, since it is made of one of its fields. */
  private static boolean isPartOf(Expression value, Expression row) {
    return switch (value) {
      case FieldReference field -> field.base().equals(row);
      case Cast cast -> isPartOf(cast.expression(), row);
      default -> source(value).filter(inner -> isPartOf(inner, row)).isPresent();
    };
  }
}
