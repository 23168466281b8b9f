package dev.icebergudf.trino.inliner.plan;

import static io.trino.spi.type.BigintType.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.QueryType;
import io.trino.sql.planner.Symbol;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariableNamesTest {
  @Test
  void oneStatementNeverGetsANameTwice() {
    Analysis statement = newStatement();
    Symbol first = VariableNames.of(statement).newSymbol("argument", BIGINT);
    Symbol copy = VariableNames.of(statement).newSymbol(first);

    assertThat(List.of(first.name(), copy.name())).containsExactly("argument$0", "argument$1");
  }

  @Test
  void eachStatementGetsTheSameNames() {
    assertThat(VariableNames.of(newStatement()).newSymbol("x", BIGINT))
        .isEqualTo(VariableNames.of(newStatement()).newSymbol("x", BIGINT));
  }

  private static Analysis newStatement() {
    return new Analysis(null, Map.of(), QueryType.OTHERS);
  }
}
