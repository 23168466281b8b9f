package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.result.Result;
import java.util.stream.IntStream;

/** A deterministic argument behaves as it does written out. */
class ComputedArgumentsIT {
  @OnBothEngines
  void anArgumentDoesNotFailOnARowWhereTheBodyDoesNotNeedIt(Session sql) {
    sql.define("shop.twice_if(wanted:boolean,v:int) int")
        .is("CASE WHEN wanted THEN v + v ELSE 0 END");
    sql.define("shop.passed_on(wanted:boolean,v:int) int").is("twice_if(wanted, v + v)");
    sql.define("shop.first_known(a:int,b:int) int").is("coalesce(a, b * b)");
    sql.define("shop.ignored(v:int) int").is("1");
    sql.define("shop.each_plus(xs:list<int>,v:int) int")
        .is("cardinality(transform(xs, x -> x + v + v))");
    sql.assertRows(
        """
        SELECT lake.shop.twice_if(stock <> 0, 13 % stock), lake.shop.passed_on(stock <> 0, 13 % stock),
          lake.shop.first_known(id, 13 % stock), lake.shop.ignored(13 % stock),
          lake.shop.each_plus(filter(ARRAY{stock}, s -> s <> 0), 13 % stock), lake.shop.twice_if(id < 0, 13 % 0),
          transform(ARRAY{stock}, s -> lake.shop.twice_if(s <> 0, 13 % s))
        FROM lake.shop.items WHERE id < 3 ORDER BY id""",
        "[[6, 12, 1, 1, 1, 0, [6]], [0, 0, 2, 1, 0, 0, [0]]]");
    sql.assertRows(
        "SELECT id FROM lake.shop.items WHERE lake.shop.twice_if(stock <> 0, 13 % stock) = 6",
        "[[1]]");
  }

  @OnBothEngines
  void aFilterThroughAComputedArgumentPrunesAsWrittenOut(Session sql) {
    sql.assumeTables();
    sql.define("shop.is_low(v:long) boolean").is("v >= 1 AND v <= 2");
    Result.Rows full =
        sql.run(
            "SELECT sum(n) FROM lake.shop.sales WHERE CAST(store AS bigint) >= 1 AND CAST(store AS bigint) <= 2");
    Result.Rows called =
        sql.run("SELECT sum(n) FROM lake.shop.sales WHERE lake.shop.is_low(CAST(store AS bigint))");
    assertThat(called.rows()).isEqualTo(full.rows());
    assertThat(called.scanned()).isEqualTo(full.scanned()).isEqualTo(100);
  }

  @OnBothEngines
  void aScalarTakesManyComputedArguments(Session sql) {
    int count = 120;
    sql.define("shop.sum_of_squares(%s) long".formatted(joined(count, "p%d:long", ",")))
        .is(joined(count, "p%1$d * p%1$d", " + "));
    String query = "SELECT sum(%s) FROM lake.shop.sales";
    assertThat(
            sql.run(
                    query.formatted(
                        "lake.shop.sum_of_squares(" + joined(count, "abs(n - %d)", ", ") + ")"))
                .rows())
        .isEqualTo(
            sql.run(query.formatted(joined(count, "abs(n - %1$d) * abs(n - %1$d)", " + "))).rows());
  }

  private static String joined(int count, String format, String separator) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(joining(separator));
  }
}
