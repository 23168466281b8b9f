package dev.icebergudf.trino.inliner.shortcut;

import static dev.icebergudf.trino.inliner.ir.TestingIr.calls;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.icebergudf.trino.inliner.ir.TestingIr;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoizerTest extends TestingShortcuts {
  private static final List<Symbol> COLUMNS =
      Stream.of("s", "t").map(name -> new Symbol(VARCHAR, name)).toList();

  /** Takes an expression, the slow calls that a body has, and the keys of each memo in order. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          upper(regexp_extract(s, 'a+'))                              # 1 # s
          regexp_extract(trim(s), 'a+') || t                          # 1 # trim(s)
          regexp_extract(s, 'a+') || regexp_extract(t, 'b+')          # 2 # s, t
          regexp_extract(s, 'a+') || regexp_extract(t, 'b+')          # 1 # s; t
          IF(length(t) > 3, regexp_extract(lower(s), 'a+'))           # 1 # lower(s)
          IF(regexp_like(s, 'a'), regexp_extract(lower(t), 'b+'))     # 2 # s, t
          regexp_extract(s, t)                                        # 1 # s, t
          """)
  void theKeysAreTheInputsThatEachRowEvaluates(String sql, int slowCalls, String keys) {
    assertThat(memos(memoize(sql, slowCalls)))
        .map(Call::arguments)
        .containsExactlyElementsOf(
            Splitter.on("; ")
                .splitToStream(keys)
                .map(memo -> Splitter.on(", ").splitToStream(memo).map(this::text).toList())
                .toList());
  }

  @Test
  void aCheapTestStaysAheadOfTheLookup() {
    Expression memoized =
        memoize(
            "CASE WHEN length(s) < 3 THEN 0 WHEN regexp_like(s, 'a') THEN 1 WHEN regexp_like(s, 'b') THEN 2 END",
            2);

    assertThat(memos(memoized)).hasSize(1);
    assertThat(calls("length", memoized)).isEqualTo(1);
  }

  @Test
  void aCallOnTheResultOfAnotherHasAMemoOfItsOwn() {
    assertThat(memos(memoize("regexp_extract(url_extract_host(s), 'a+')", 1))).hasSize(2);
  }

  @Test
  void aCallInALambdaIsMemoizedByTheElement() {
    Expression memoized = memoize("transform(split(s, ','), e -> regexp_extract(e, 'a+'))", 1);

    assertThat(memos(memoized)).hasSize(1);
    assertThat(calls("transform", memoized)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"upper(trim(s)) || t", "regexp_extract(s || CAST(uuid() AS varchar), t)"})
  void whatIsCheapOrVolatileIsLeft(String sql) {
    assertThat(memoize(sql, 1)).isEqualTo(text(sql));
  }

  @Test
  void nothingIsMemoizedWhereNoBodyIsSlow() {
    assertThat(memos(memoize("regexp_extract(s, 'a+')", 0))).isEmpty();
  }

  private Expression text(String sql) {
    return context.optimize(TestingIr.ir(sql, COLUMNS));
  }

  private Expression memoize(String sql, int slowCalls) {
    return new Memoizer(context, USUAL, new Outliner(context, USUAL), slowCalls).rewrite(text(sql));
  }
}
