package dev.icebergudf.cli.translate.sql;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.name;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlTest {
  private static final Sql A = name("a", INTEGER);
  private static final Sql B = name("b", INTEGER);

  @Test
  void bracketsOnlyWhatPrecedenceNeeds() {
    assertThat(minus(minus(A, times(A, B)), minus(A, literal(-1))))
        .hasToString("a - a * b - (a - -1)");
    assertThat(prefix("-", literal(-1))).hasToString("-(-1)");
    assertThat(and(or(isNull(A), isNull(B)), not(compare(A, "<", B))))
        .hasToString("(a IS NULL OR b IS NULL) AND NOT (a < b)");
  }

  @Test
  void leavesOutGuardsThatConstantsAndNullabilityDecide() {
    Sql present = A.withNullable(false);
    assertThat(ifElse(or(isNull(present), compare(literal(2), "=", 0)), NULL, B)).hasToString("b");
    assertThat(coalesce(B, present, literal(0))).hasToString("coalesce(b, a)");
  }

  @Test
  void spellsNamesStringsAndTypesInEachDialect() {
    Layout layout =
        cast(call("f", name("left", VARCHAR), literal("it's \\")), new SqlType.ArrayOf(VARCHAR))
            .layout();
    assertThat(layout.format(Dialect.TRINO))
        .isEqualTo("CAST(f(\"left\", 'it''s \\') AS array(varchar))");
    assertThat(layout.format(Dialect.SPARK))
        .isEqualTo("CAST(f(`left`, 'it\\'s \\\\') AS array<string>)");
  }

  @Test
  void breaksOnlyWhatDoesNotFitALine() {
    Sql text = literal("x".repeat(30));
    assertThat(call("f", call("g", text, text), text))
        .hasToString("f(\n  g(%1$s, %1$s),\n  %1$s\n)".formatted(text));
  }

  @Test
  void guardsWithinGuardsGrowLinearlyAndNestNoLambdas() {
    Variables variables = new Variables(Dialect.TRINO, "a b");
    Sql value = A;
    for (int i = 0; i < 200; i++) {
      value =
          variables.share(
              List.of(value, B),
              each -> ifElse(isNull(each.get(0)), each.get(1), plus(each.get(0), each.get(0))));
    }
    assertThat(value.layout().width()).isLessThan(200 * 100);
    assertThat(value.layout().lambdaDepth()).isEqualTo(1);
  }

  @Test
  void evaluatesAVolatileOperandOnceUnderANameThatIsFree() {
    Sql random = call("rand").with(Sql.Trait.VOLATILE);
    assertThat(
            new Variables(Dialect.TRINO, "V + 1")
                .share(List.of(random), each -> plus(each.get(0), each.get(0))))
        .hasToString("transform(ARRAY[rand()], v_2 -> v_2 + v_2)[1]");
  }
}
