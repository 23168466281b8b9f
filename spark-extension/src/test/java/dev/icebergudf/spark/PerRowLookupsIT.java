package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lookups that Spark gets wrong, or refuses, when they are written out. */
class PerRowLookupsIT extends SparkFixture {
  @BeforeEach
  void createTables() {
    run(
        """
        CREATE TABLE lib.pay AS SELECT * FROM VALUES
          (1, 1, 10), (1, 2, 15), (1, 4, 15), (2, 1, 20), (2, 3, 25), (NULL, 5, 99) AS t(cust, day, amount)""",
        "CREATE TABLE work.guests AS SELECT * FROM VALUES (1, 1), (2, 2), (3, 3), (4, NULL) AS t(id, k)");
  }

  /** The values of some expressions for the keys 1, 2, 3 and null, as rows. */
  private void assertPerGuest(String expressions, String... rows) {
    assertRows("SELECT %s FROM guests ORDER BY id".formatted(expressions)).containsExactly(rows);
  }

  private void defineLatest() {
    function("lib.latest(who:long) int")
        .is("SELECT amount FROM pay WHERE cust = who ORDER BY day DESC LIMIT 1");
  }

  @Test
  void theNewestRowIsFoundForAnyArgumentAndAnyEquality() {
    defineLatest();
    function("lib.by_text(who:string) int")
        .is("SELECT day FROM pay WHERE 'c' || cust = lower(who) ORDER BY day DESC LIMIT 1");
    function("lib.twice_keyed(n:int) int")
        .is("SELECT amount FROM pay WHERE cust = n AND day = n ORDER BY amount DESC LIMIT 1");
    function("lib.if_even(n:int) int")
        .is("SELECT amount FROM pay WHERE n % 2 = 0 ORDER BY amount DESC LIMIT 1");

    assertPerGuest(
        "lib.latest(k), lib.latest(3 - k), lib.by_text('C' || k), lib.twice_keyed(k), lib.if_even(k)",
        "15,25,4,10,null",
        "25,15,3,null,99",
        "null,null,null,null,null",
        "null,null,null,null,null");
  }

  @Test
  void aLimitHoldsForEachRowInEveryShapeOfBody() {
    function("lib.scaled(n:int) int")
        .is("SELECT amount * n FROM pay WHERE cust = n ORDER BY day LIMIT 1 OFFSET 1");
    function("lib.through_cte(n:long) int")
        .is(
            "WITH mine AS (SELECT * FROM pay WHERE cust = n) SELECT day FROM mine ORDER BY day DESC LIMIT 1");
    function("lib.commonest(n:long) int")
        .is(
            "SELECT amount FROM pay WHERE cust = n GROUP BY amount ORDER BY count(*) DESC, amount LIMIT 1");
    function("lib.as_of(n:long, d:int) int")
        .is("SELECT day FROM pay WHERE cust = n AND day <= d ORDER BY day DESC LIMIT 1");
    function("lib.any_paid(n:long) boolean")
        .is("EXISTS (SELECT 1 FROM pay WHERE cust = n LIMIT 1)");

    assertPerGuest(
        "lib.scaled(k), lib.through_cte(k), lib.commonest(k), lib.as_of(k, 4 - id), lib.any_paid(k)",
        "15,4,15,2,true",
        "50,3,20,1,true",
        "null,null,null,null,false",
        "null,null,null,null,false");
  }

  @Test
  void aTableFunctionGivesTheTopRowsOfEachKey() {
    function("lib.top(who:long, n:long) table<amount:int>")
        .is("SELECT DISTINCT amount FROM pay WHERE cust = who ORDER BY amount DESC LIMIT n");

    assertRows("SELECT id, amount FROM guests LEFT JOIN TABLE(lib.top(k * 1, 2)) ON true")
        .containsExactlyInAnyOrder("1,15", "1,10", "2,25", "2,20", "3,null", "4,null");
    assertRows("SELECT * FROM lib.top(2, 1)").containsExactly("25");
    assertRefused("SELECT * FROM lib.top(2, 3000000000)").hasMessageContaining("lib.top");
  }

  @Test
  void theCallersOwnLimitHoldsOverACallThatTakesAColumn() {
    function("lib.paid(who:long) table<day:int>").is("SELECT day FROM pay WHERE cust = who");
    function("lib.same(n:long) long").is("n");

    assertPerGuest(
        """
        (SELECT day FROM lib.paid(k) ORDER BY day DESC LIMIT 1),
        (SELECT day FROM lib.pay WHERE cust = lib.same(k) ORDER BY day DESC LIMIT 1)""",
        "4,4",
        "3,3",
        "null,null",
        "null,null");
  }

  @Test
  void inIsNullForANullAndForAMissAmongNulls() {
    function("lib.known(n:int) boolean").is("n IN (SELECT cust FROM pay WHERE day < 5)");
    function("lib.maybe(n:int) boolean").is("n IN (SELECT cust FROM pay)");
    function("lib.unknown(n:int) boolean").is("n NOT IN (SELECT cust FROM pay WHERE day < 5)");
    function("lib.in_none(n:int) boolean").is("n IN (SELECT cust FROM pay WHERE day > 9)");
    function("lib.pair(n:int) boolean").is("(n, n) IN (SELECT cust, day FROM pay)");

    assertPerGuest(
        "lib.known(k), lib.maybe(k), lib.unknown(k), lib.in_none(k), lib.pair(k)",
        "true,true,false,false,true",
        "true,true,false,false,false",
        "false,null,true,false,false",
        "null,null,null,false,null");
    function("lib.absent(n:long) boolean")
        .strict()
        .is("n NOT IN (SELECT cust FROM pay WHERE day < 5)");
    assertRows("SELECT lib.absent(k), count(*) FROM guests GROUP BY 1")
        .containsExactlyInAnyOrder("false,2", "true,1", "null,1");
    assertRows("SELECT id FROM guests ORDER BY lib.absent(k) DESC LIMIT 1").containsExactly("3");
    function("lib.small(n:int) boolean").strict().is("CASE WHEN n > 1 THEN false ELSE true END");
    assertRows("SELECT NOT lib.small(k), count(*) FROM guests GROUP BY 1")
        .containsExactlyInAnyOrder("false,1", "true,2", "null,1");
    assertRows("SELECT id FROM guests WHERE lib.known(k) IS NULL").containsExactly("4");
    assertRows("SELECT id FROM guests WHERE NOT lib.known(k + 0)").containsExactly("3");
    assertThat(plan("SELECT id FROM guests WHERE lib.known(k)")).contains("LeftSemi");
  }

  @Test
  void anAggregateOfNoRowsIsOneRowAtAnyDepth() {
    function("lib.most(who:int) table<top:int>").is("SELECT max(amount) FROM pay WHERE cust = who");
    function("lib.few(who:int) long")
        .is("SELECT count(*) FROM pay WHERE cust = who HAVING max(day) < 4 OR count(*) = 0");
    function("lib.plus(who:int) long")
        .is("SELECT n + who FROM (SELECT count(*) AS n FROM pay WHERE cust = who)");
    function("lib.has_none(who:int) boolean")
        .is("0 IN (SELECT count(*) FROM pay WHERE cust = who)");

    assertPerGuest(
        "(SELECT count(*) FROM lib.most(k)), EXISTS (SELECT * FROM lib.most(k))",
        "1,true",
        "1,true",
        "1,true",
        "1,true");
    assertPerGuest(
        "lib.few(k), lib.plus(k), lib.has_none(k)",
        "null,4,false",
        "2,4,false",
        "0,3,true",
        "0,null,true");
  }

  @Test
  void aCountOfASetOperationIsNeverNull() {
    function("lib.others(who:int) long")
        .is(
            "SELECT count(*) FROM (SELECT day FROM pay WHERE cust = coalesce(who, 2) EXCEPT SELECT 2)");
    function("lib.inline_others(who:string) long")
        .is(
            "SELECT count(*) FROM (SELECT v FROM VALUES (1, 2), (2, 3) AS e(k, v) WHERE k = coalesce(who, 2) EXCEPT SELECT 2)");

    assertPerGuest("lib.others(k), lib.inline_others(string(k))", "2,0", "2,1", "0,0", "2,1");
    assertRows(
            "SELECT id FROM guests WHERE lib.others(k) IS NULL OR lib.inline_others(string(k)) IS NULL")
        .isEmpty();
  }

  @Test
  void aCountIsZeroWhereAConstantLeavesNoRows() {
    function("lib.after(who:int, d:int) long")
        .is("SELECT count(*) FROM pay WHERE cust = who AND day > d");
    function("lib.last_after(who:int, d:int) int")
        .is("SELECT coalesce(max(day), -1) FROM pay WHERE cust = who AND day > d");

    assertPerGuest(
        "lib.after(k, NULL), lib.last_after(k, NULL), lib.last_after(k, 3)",
        "0,-1,4",
        "0,-1,-1",
        "0,-1,-1",
        "0,-1,-1");
  }

  @Test
  void aReturnNullTableFunctionKeepsItsOwnConditionUnderIn() {
    function("lib.busier(n:long) table<cust:int,days:long>")
        .strict()
        .is("SELECT cust, count(*) AS days FROM pay GROUP BY cust HAVING count(*) > n");

    assertRows("SELECT id FROM guests g WHERE g.id IN (SELECT cust FROM lib.busier(g.k))")
        .containsExactly("1");
  }

  @Test
  void lookupsStandBesideAggregatesAndInVolatileKeys() {
    defineLatest();
    function("lib.known(n:long) boolean").is("n IN (SELECT cust FROM pay WHERE day < 5)");

    assertRows("SELECT k, count(*), lib.known(k) FROM guests GROUP BY k")
        .containsExactlyInAnyOrder("1,1,true", "2,1,true", "3,1,false", "null,1,null");
    assertRows("SELECT lib.latest(k + int(rand())), count(*) FROM guests GROUP BY 1")
        .containsExactlyInAnyOrder("15,1", "25,1", "null,2");
  }

  @Test
  void aConstantIsCoercedAsAColumnOfItsTypeIs() {
    function("lib.share(n:long) table<s:string>").is("SELECT string(1.0 / n)");
    function("lib.most(p:decimal(12,2)) int")
        .is("SELECT max(day) FROM pay WHERE cust = p AND cust < p + 1");

    assertRows("SELECT s FROM lib.share(3) UNION SELECT s FROM range(3, 4), LATERAL lib.share(id)")
        .hasSize(1);
    assertRows("SELECT lib.most(NULL), lib.most(1)").containsExactly("null,4");
  }

  @Test
  void aLookupWithNoAggregateFailsOnlyWhereItFindsTwoRows() {
    function("lib.on_day(d:int) int").is("SELECT amount FROM pay WHERE day = d");

    assertPerGuest("lib.on_day(k + 1)", "15", "25", "15", "null");
    assertThatThrownBy(() -> sql("SELECT lib.on_day(k) FROM guests").collectAsList())
        .hasStackTraceContaining("More than one row");
  }

  @Test
  void lookupsFeedAndGuardEachOtherInFiltersAndThroughViews() {
    function("lib.payer(d:long) int").is("SELECT max(cust) FROM pay WHERE day = d");
    function("lib.paid_on(d:long) boolean").is("EXISTS (SELECT 1 FROM pay WHERE day = d)");
    run("CREATE OR REPLACE TEMP VIEW payers AS SELECT id, lib.payer(k) AS payer FROM guests");

    assertRows(
            "SELECT id FROM guests WHERE lib.payer(k) > 0 AND lib.payer(k + 1) > 1 AND lib.paid_on(k + 2)")
        .containsExactly("2");
    assertRows("SELECT id FROM guests WHERE lib.payer(lib.payer(k)) = 2").containsExactly("2");
    assertRows("SELECT id FROM guests WHERE lib.payer(int(lib.paid_on(k * 2))) = 2")
        .containsExactlyInAnyOrder("1", "2");
    assertRows(
            "SELECT id FROM guests g WHERE EXISTS (SELECT 1 FROM lib.pay WHERE day = lib.payer(g.k) + g.id + 1)")
        .containsExactlyInAnyOrder("1", "2");
    assertRows("SELECT id FROM payers WHERE lib.payer(payer) = 2").containsExactly("2");
    assertRows(
            "SELECT k FROM guests GROUP BY k HAVING lib.payer(k) > 1 AND lib.payer(max(id) + 1) > 0")
        .containsExactlyInAnyOrder("1", "3");
    assertRows("SELECT id FROM guests WHERE lib.payer(k) = 2 AND lib.payer(4 div (k - 2)) = 1")
        .containsExactly("3");
    assertThat(plan("SELECT id FROM guests WHERE lib.payer(lib.payer(k)) = 2"))
        .doesNotContain("Generate");
  }

  @Test
  void nestedLookupsReadTheirTableOnceEach() {
    function("lib.hop(p:int) int")
        .strict()
        .is("CASE WHEN p < 0 THEN 0 ELSE (SELECT max(cust) FROM pay WHERE day = p) END");

    for (String start : List.of("1", "k")) {
      String query = "SELECT %s%s%s FROM guests WHERE id = 1";
      List<Integer> scans =
          List.of(6, 9, 12).stream()
              .map(depth -> query.formatted("lib.hop(".repeat(depth), start, ")".repeat(depth)))
              .map(each -> scansIn(sql(each).queryExecution().optimizedPlan()))
              .toList();
      assertThat(List.of(scans.get(1) - scans.get(0), scans.get(2) - scans.get(1))).containsOnly(3);
      assertRows(query.formatted("lib.hop(".repeat(8), start, ")".repeat(8))).containsExactly("1");
    }
  }

  private static int scansIn(LogicalPlan plan) {
    return plan.collectLeaves().size()
        + plan.subqueriesAll().foldLeft(0, (sum, each) -> sum + each.collectLeaves().size());
  }

  @Test
  void aVolatileArgumentIsRefusedWhereSparkWouldDrawItTwice() {
    defineLatest();
    function("lib.since(d:int) long").is("SELECT count(*) FROM pay WHERE day >= d");

    assertPerGuest("lib.latest(k + int(rand()))", "15", "25", "null", "null");
    assertRows("SELECT lib.since(4 + int(rand()))").containsExactly("2");
    assertRefused("SELECT lib.since(k + int(rand())) FROM guests")
        .hasMessageContainingAll("lib.since(d int)", "volatile");
  }

  @Test
  void aSetOperationTakesADouble() {
    function("lib.others(n:double) long")
        .is("SELECT sum(amount) FROM (SELECT amount FROM pay WHERE cust = n EXCEPT SELECT 10) t");
    function("lib.shared(n:double) table<amount:int>")
        .is("SELECT amount FROM pay WHERE cust = n INTERSECT SELECT amount FROM pay WHERE day < 3");

    assertPerGuest("lib.others(k * 1)", "15", "45", "null", "null");
    assertRows("SELECT id, amount FROM (SELECT id, k * 1D AS d FROM guests), LATERAL lib.shared(d)")
        .containsExactlyInAnyOrder("1,10", "1,15", "2,20");
  }

  @Test
  void anInOfAConstantStandsBesideAnAggregate() {
    defineLatest();
    function("lib.has_paid(n:int) boolean").is("n IN (SELECT cust FROM pay)");

    assertRows("SELECT count(*), lib.has_paid(2), lib.has_paid(3) FROM guests")
        .containsExactly("4,true,null");
    assertRows("SELECT lib.has_paid(2), k FROM (SELECT DISTINCT k FROM guests WHERE k = 1)")
        .containsExactly("true,1");
    assertRows(
            "SELECT k FROM guests GROUP BY k HAVING coalesce(lib.has_paid(3), true) AND lib.latest(k + 1) = 25")
        .containsExactly("1");
  }

  @Test
  void aNullIfOrABetweenOfConstantsIsAConstant() {
    function("lib.deep(n:int) long")
        .is("SELECT sum(day * n) FROM pay WHERE cust IN (SELECT cust FROM pay WHERE day = n)");

    assertRows(
            "SELECT lib.deep(nullif(nullif(4 - 1, 1), 2)), lib.deep(IF(1 + 1 BETWEEN 1 AND 2, 2, 0))")
        .containsExactly("12,14");
    assertPerGuest("lib.deep(nullif(3, 1)) + k", "13", "14", "15", "null");
  }

  @Test
  void aConstantMayLeaveALookupNoColumnToRead() {
    function("lib.paid_on(n:int,strict:boolean) boolean")
        .is("EXISTS (SELECT 1 FROM pay WHERE strict AND day = n)");
    function("lib.known(n:int,lenient:boolean) boolean")
        .is("EXISTS (SELECT 1 FROM pay WHERE lenient OR cust = n)");
    function("lib.listed(n:int,lenient:boolean) boolean")
        .is("2 IN (SELECT cust FROM pay WHERE lenient OR day = n)");
    function("lib.counted(n:int,lenient:boolean) long")
        .is("SELECT count(*) FROM pay WHERE lenient OR day = n");
    function("lib.some_days(n:int,lenient:boolean) table<day:int>")
        .is("SELECT day FROM pay WHERE lenient OR cust = n");

    assertRows(
            """
 SELECT DISTINCT lib.paid_on(k, false), lib.known(k, true), lib.listed(k, true), lib.counted(k, true),
   EXISTS (SELECT 1 FROM lib.some_days(k, true))
 FROM guests""")
        .containsExactly("false,true,true,6,true");
    assertRows(
            "SELECT count(*) FROM guests, LATERAL lib.some_days(k, true) WHERE lib.known(k, true)")
        .containsExactly("24");
  }

  @Test
  void aCaseGuardsAnArgumentThatRepeatsWhatWouldFail() {
    defineLatest();
    function("lib.through(n:long) int").strict().is("latest(n * 1)");
    function("lib.either(is_first:boolean) int")
        .is("SELECT max(amount) FROM pay WHERE (cust = 1) = is_first");

    assertPerGuest(
        "IF(k <> 2, lib.through(IF(k % (k - 2) = 0, 1, k % (k - 2))), 0), IF(k <> 2, lib.either(k % (k - 2) = 0 OR k % (k - 2) = 7), 0)",
        "15,15", "0,0", "15,15", "0,0");
  }

  @Test
  void statementsThatWriteChangeJustTheRowsThatALookupPicks() {
    assumeTrue(HAS_ICEBERG, "It needs tables that take DELETE");
    defineLatest();

    run(
        "DELETE FROM guests WHERE lib.latest(k) IS NULL AND lib.latest(lib.latest(id - 2) - 14) = 15");
    assertRows("SELECT id FROM guests").containsExactlyInAnyOrder("1", "2", "4");

    run(
        "DELETE FROM guests WHERE nullif(lib.latest(k), 0) IS NULL",
        """
        MERGE INTO guests g USING (VALUES (25), (26)) s ON lib.latest(g.k) = s.col1
        WHEN MATCHED THEN UPDATE SET k = lib.latest(g.k - 1)""");
    assertRows("SELECT id, k FROM guests").containsExactlyInAnyOrder("1,1", "2,15");
  }

  @Test
  void aLookupByAColumnAndASubqueryIsStillByAKey() {
    assumeTrue(HAS_ICEBERG, "It needs tables that take UPDATE");
    function("lib.on_day(who:int,d:int) int")
        .is("SELECT max(amount) FROM pay WHERE cust = who AND day = d");

    run("UPDATE guests SET k = lib.on_day(k, nullif(2 - (SELECT min(day) FROM lib.pay), 0))");
    assertPerGuest("k", "10", "20", "null", "null");
  }

  @Test
  void statementsThatWriteTakeABodyThatSharesAValue() {
    assumeTrue(HAS_ICEBERG, "It needs tables that take DELETE");
    function("lib.unless_two(n:int) int").is("nullif(n, 2)");
    function("lib.is_small(n:int) boolean").is("n BETWEEN 1 AND 2");

    run(
        "UPDATE guests SET k = lib.unless_two(id + 1) WHERE lib.is_small(id * id)",
        "DELETE FROM guests WHERE lib.unless_two(5 - id) IS NULL",
        "MERGE INTO guests USING (SELECT 1) ON lib.is_small(k * 1) WHEN MATCHED THEN DELETE");
    assertRows("SELECT id, k FROM guests").containsExactlyInAnyOrder("1,null", "4,null");
  }

  @Test
  void aLookupThatWouldReadTheChangedTableTwiceIsRefused() {
    assumeTrue(HAS_ICEBERG, "It needs tables that take DELETE");
    function("lib.above(n:int) long").is("SELECT count(*) FROM pay WHERE cust > n");

    assertRefused("DELETE FROM guests WHERE lib.above(k) IS NOT NULL")
        .hasMessageContainingAll("lib.above(n int)", "make the call in a subquery");
    run("DELETE FROM guests WHERE id IN (SELECT id FROM guests WHERE lib.above(k) = 0)");
    assertRows("SELECT id FROM guests").containsExactly("1");

    function("lib.payments(n:int) long").is("SELECT count(*) + 1 FROM pay WHERE cust = n");
    run("DELETE FROM guests WHERE lib.payments(k) = 4 AND lib.payments(-id) IS NOT NULL");
    assertRows("SELECT id FROM guests").isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "coalesce(lib.payments(k), 0) IS NOT NULL",
        "NOT EXISTS (SELECT 1 FROM lib.pay WHERE coalesce(lib.payments(cust), 0) IS NULL)",
        "NOT EXISTS (SELECT 1 FROM lib.pay WHERE day = id AND coalesce(lib.payments(cust), 0) IS NULL)",
        "NOT EXISTS (SELECT 1 FROM lib.pay WHERE day = id AND lib.never(cust))",
        "NOT EXISTS (SELECT 1 FROM lib.days(NULL))",
        "id NOT IN (SELECT day FROM lib.days(NULL))",
        "(SELECT max(day) FROM lib.days(NULL)) IS NULL",
        "id IN (SELECT id FROM range(9) WHERE lib.payments(CAST(id AS int) + 100) = 0)",
        "(SELECT count(*) FROM lib.pay WHERE cust = k AND lib.never(day)) IS NOT NULL",
        "coalesce((SELECT max(day) FROM lib.days(k)), 0) IS NOT NULL",
        "(SELECT count(*) FROM lib.days(k + 100)) = 0",
        "id IN (SELECT n FROM lib.unpaid(100))"
      })
  void aDeleteWhoseCallsPickEveryRowLeavesNone(String condition) {
    assumeTrue(HAS_ICEBERG, "It needs tables that take DELETE");
    defineCallsThatFindNothing();

    run("DELETE FROM guests WHERE " + condition);
    assertRows("SELECT id FROM guests").isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id AS n FROM range(9) WHERE lib.payments(CAST(id AS int) + 100) = 0",
        "SELECT n FROM lib.unpaid(100)"
      })
  void aMergeWhoseSourceCountsNoRowsSkipsNoFile(String source) {
    assumeTrue(HAS_ICEBERG, "It needs tables that take MERGE");
    defineCallsThatFindNothing();

    run("MERGE INTO guests USING (" + source + ") ON id = n WHEN MATCHED THEN DELETE");
    assertRows("SELECT id FROM guests").isEmpty();
  }

  private void defineCallsThatFindNothing() {
    function("lib.payments(n:int) long").is("SELECT count(*) FROM pay WHERE cust = n");
    function("lib.never(n:int) boolean").is("n > 0 AND false");
    function("lib.days(n:int) table<day:int>").strict().is("SELECT day FROM pay WHERE cust = n");
    function("lib.unpaid(shift:int) table<n:long>")
        .is("SELECT id FROM range(9) WHERE (SELECT count(*) FROM pay WHERE cust = id + shift) = 0");
  }
}
