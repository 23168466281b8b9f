package dev.icebergudf.it.rules;

import java.util.List;
import java.util.Map;

/** Literals that convert exactly, and the casts that are added to arguments and results. */
class ConversionsIT {
  private static final String UUID = "0b1c6e52-7f0a-4d83-9a57-3c2f81d4e9a6";

  /** Defines a scalar and a table function of one name, which give back their argument. */
  private static void defineEcho(Session sql, String name, String type) {
    sql.define("echo.%s(v:%s) %<s".formatted(name, type)).is("v");
    sql.define("echo.%s_rows(v:%s) table<v:%<s>".formatted(name, type)).is("SELECT v");
  }

  private static void assertEchoed(Session sql, String name, String argument, String expected) {
    sql.assertRows(
        "SELECT lake.echo.%1$s(%2$s), lake.echo.%1$s(v => %2$s), v FROM TABLE(lake.echo.%1$s_rows(%2$s))"
            .formatted(name, argument),
        "[[%s, %<s, %<s]]".formatted(expected));
  }

  private static void assertNeedsCast(Session sql, String name, String argument, String type) {
    sql.assertFails(
        "SELECT lake.echo.%s(%s) FROM lake.shop.items".formatted(name, argument),
        name,
        "CAST(",
        " AS " + type);
  }

  @OnBothEngines
  void aLiteralThatConvertsExactlyNeedsNoCast(Session sql) {
    defineEcho(sql, "bill", "decimal(5,2)");
    defineEcho(sql, "a_day", "date");
    defineEcho(sql, "moment", "timestamp");
    defineEcho(sql, "instant", "timestamptz");
    defineEcho(sql, "id", "uuid");
    sql.inEachAnsiMode(
        () -> {
          assertEchoed(sql, "bill", "40", "40.00");
          assertEchoed(sql, "bill", "-999", "-999.00");
          assertEchoed(sql, "bill", "1.500", "1.50");
          assertEchoed(sql, "a_day", "'2025-12-30'", "2025-12-30");
          assertEchoed(sql, "moment", "'2025-12-30 10:11:12.5'", "2025-12-30T10:11:12.500");
          assertEchoed(sql, "moment", "TIMESTAMP '2025-12-30 10:11:12'", "2025-12-30T10:11:12");
          assertEchoed(sql, "instant", "'2025-12-30 10:11:12'", "2025-12-30T10:11:12Z");
          assertEchoed(sql, "id", "'" + UUID + "'", UUID);
        });
  }

  @OnBothEngines
  void aTimestampWithNoZoneKeepsItsDigitsInAnyTimeZone(Session sql) {
    defineEcho(sql, "moment", "timestamp");
    sql.define("casts.hours(v:list<timestamp>) list<long>").is("transform(v, t -> hour(t))");
    sql.run("SET TIME ZONE 'Europe/Berlin'");
    try {
      // Berlin's clocks skip this time.
      sql.assertRows("SELECT lake.casts.hours(ARRAY{TIMESTAMP '2025-03-30 02:30:00'})", "[[[2]]]");
      assertEchoed(sql, "moment", "TIMESTAMP '2025-03-30 02:30:00'", "2025-03-30T02:30");
      assertEchoed(sql, "moment", "'2025-03-30 02:30:00'", "2025-03-30T02:30");
    } finally {
      sql.run("SET TIME ZONE 'UTC'");
    }
  }

  @OnBothEngines
  void anyOtherNarrowingShowsTheCastToWrite(Session sql) {
    defineEcho(sql, "bill", "decimal(5,2)");
    defineEcho(sql, "a_day", "date");
    defineEcho(sql, "whole", "int");
    sql.inEachAnsiMode(
        () -> {
          for (String argument : List.of("1000", "40.125", "id")) {
            assertNeedsCast(sql, "bill", argument, "decimal(5,2)");
          }
          for (String argument :
              List.of("'2025-02-30'", "'2025-12-30 10:00:00'", "'today'", "name")) {
            assertNeedsCast(sql, "a_day", argument, "date");
          }
          assertNeedsCast(sql, "whole", "CAST(id AS bigint)", "int");
          assertNeedsCast(sql, "whole", "3000000000", "int");
        });
  }

  @OnBothEngines
  void wideningComesBeforeTheConversionOfALiteral(Session sql) {
    sql.define("pick.number(v:decimal(5,2)) string")
        .is("'decimal'")
        .or("(v:double) string")
        .is("'double'");
    sql.define("pick.text(v:date) string").is("'date'").or("(v:string) string").is("'string'");
    sql.assertRows(
        "SELECT lake.pick.number(40), lake.pick.text('2025-12-30')", "[[double, string]]");
  }

  @OnBothEngines
  void eachLiteralOfAQueryGetsItsOwnPick(Session sql) {
    sql.define("pick.day(v:date) int").is("day(v)").or("(v:timestamp) int").is("hour(v)");
    sql.assertRows(
        """
        SELECT lake.pick.day('2025-12-30'), lake.pick.day('2025-12-31'),
          lake.pick.day('2025-12-30 10:15'), lake.pick.day(DATE '2025-12-01')""",
        "[[30, 31, 10, 1]]");
    sql.assertFails("SELECT lake.pick.day('2025-12-30'), lake.pick.day('2025-12-32')", "pick.day");
  }

  @OnBothEngines
  void noDigitIsLostWhereAnOverloadKeepsIt(Session sql) {
    sql.define("pick.bits(v:float) int").is("32").or("(v:double) int").is("64");
    sql.define("pick.exact(v:decimal(12,2)) string")
        .is("'decimal'")
        .or("(v:long) string")
        .is("'long'");
    sql.assertRows(
        "SELECT lake.pick.bits(16777217), lake.pick.bits(v => id), lake.pick.exact(id) FROM lake.shop.items WHERE id = 1",
        "[[64, 64, long]]");
  }

  @OnBothEngines
  void aWrongArgumentNameIsReportedAsThat(Session sql) {
    defineEcho(sql, "whole", "int");
    sql.assertFails("SELECT lake.echo.whole(vv => 1)", "whole", "vv")
        .doesNotContainIgnoringCase("cast");
    sql.assertFails("SELECT * FROM TABLE(lake.echo.whole_rows(vv => 1))", "whole_rows", "vv")
        .doesNotContainIgnoringCase("cast");
  }

  @OnBothEngines
  void aResultIsRoundedHalfAwayFromZeroAtAnyDepth(Session sql) {
    sql.define("casts.cents(amount:double) long").is("amount * 100");
    sql.define("casts.halves(n:int) list<int>").is("ARRAY{n + 0.5, -n - 0.5, NULL}");
    sql.define("casts.nested(n:int) map<string,struct<a:list<long>>>")
        .is(
            Map.of(
                "trino",
                "MAP(ARRAY['k'], ARRAY[ROW(ARRAY[n + 5e-1])])",
                "spark",
                "map('k', struct(array(n + 5e-1)))"));
    sql.define("casts.half_rows(n:int) table<up:int,down:decimal(3,1)>")
        .is("SELECT n + 0.5, -n - 0.25");
    sql.inEachAnsiMode(
        () -> {
          sql.assertRows(
              "SELECT lake.casts.cents(0.29e0), lake.casts.cents(-0.125e0)", "[[29, -13]]");
          sql.assertRows(
              "SELECT lake.casts.halves(id), lake.casts.nested(id), up, down FROM lake.shop.items, TABLE(lake.casts.half_rows(2)) WHERE id = 2",
              "[[[3, -3, null], {k=[[3]]}, 3, -2.3]]");
        });
  }

  @OnBothEngines
  void aResultThatDoesNotFitIsAnError(Session sql) {
    sql.define("casts.narrowed(n:long) int").is("n");
    sql.define("casts.small(n:long) list<decimal(3,1)>").is("ARRAY{n}");
    sql.define("casts.whole(v:double) long").is("v");
    sql.define("casts.narrowed_rows(n:long) table<n:int>").is("SELECT n * id FROM shop.items");
    sql.inEachAnsiMode(
        () -> {
          sql.assertFails("SELECT lake.casts.narrowed(2147483648)");
          sql.assertFails("SELECT lake.casts.narrowed(id + 2147483648) FROM lake.shop.items");
          sql.assertFails("SELECT lake.casts.small(id * 100) FROM lake.shop.items");
          sql.assertFails("SELECT lake.casts.whole(id * 1e19) FROM lake.shop.items");
          sql.assertFails("SELECT lake.casts.whole(CAST('NaN' AS double))");
          sql.assertFails("SELECT * FROM TABLE(lake.casts.narrowed_rows(2147483647))");
        });
  }
}
